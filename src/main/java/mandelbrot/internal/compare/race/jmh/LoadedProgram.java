package mandelbrot.internal.compare.race.jmh;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/** A compiled program inside this JVM, with static fields of its own, run as java would run it. */
final class LoadedProgram {
  private final AtomicReference<@Nullable Throwable> thrown = new AtomicReference<>();
  private final ThreadGroup threads =
      new ThreadGroup("program") {
        @Override
        public void uncaughtException(Thread thread, Throwable e) {
          thrown.compareAndSet(null, e);
        }
      };
  private final Method main;

  LoadedProgram(String classPath, String mainClass)
      throws IOException, ReflectiveOperationException {
    Stream<File> parts = Stream.of(classPath.split(File.pathSeparator, -1)).map(File::new);
    URL[] path = FileUtils.toURLs(parts.toArray(File[]::new));
    ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
    main = mainOf(Class.forName(mainClass, false, loader));
    main.setAccessible(true);
  }

  /** From Java 25 on, main may lack the parameter, and need not be static. */
  private static Method mainOf(Class<?> type) throws NoSuchMethodException {
    for (Class<?>[] parameters : List.of(new Class<?>[] {String[].class}, new Class<?>[0])) {
      Method main = MethodUtils.getMatchingMethod(type, "main", parameters);
      if (main != null) {
        return main;
      }
    }
    throw new NoSuchMethodException(type.getName() + ".main");
  }

  /** Returns when every thread that would keep a JVM alive has ended, with what one threw. */
  Optional<Throwable> run(int size) throws InterruptedException {
    Thread thread = new Thread(threads, () -> callMain(size), "main");
    // JMH's threads are daemons, and the program's would inherit that.
    thread.setDaemon(false);
    thread.start();
    for (Thread alive = thread; alive != null; alive = anyThatKeepsJvmAlive()) {
      alive.join();
    }
    return Optional.ofNullable(thrown.getAndSet(null));
  }

  private void callMain(int size) {
    try {
      Object instance = null;
      if (!Modifier.isStatic(main.getModifiers())) {
        Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      Object[] arguments = {new String[] {"" + size}};
      main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : arguments);
    } catch (ReflectiveOperationException e) {
      thrown.compareAndSet(null, e instanceof InvocationTargetException ? e.getCause() : e);
    }
  }

  private @Nullable Thread anyThatKeepsJvmAlive() {
    Thread[] alive = new Thread[2 * threads.activeCount() + 1];
    for (int i = threads.enumerate(alive) - 1; i >= 0; i--) {
      if (!alive[i].isDaemon()) {
        return alive[i];
      }
    }
    return null;
  }
}
