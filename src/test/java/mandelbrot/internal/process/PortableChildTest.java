package mandelbrot.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh and Unix's tools")
class PortableChildTest extends SupervisorContract {
  PortableChildTest() {
    super(new ProcessSupervisor(Duration.ZERO, PortableChild::new));
  }

  @Test
  void resourcesAreUnknown() throws IOException {
    assertThat(run(direct("true")).usage().resources()).isNull();
  }

  @Test
  void aSignalIsStillNamed() throws IOException {
    Launch launch = script("kill -KILL $$", LONG);
    assertThat(run(launch).explain(launch).get(0)).contains("SIGKILL");
  }
}
