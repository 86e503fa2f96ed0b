package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import mandelbrot.internal.compare.files.Export;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.variant.Variants;

/** Runs {@code report} in this JVM. A word with a dot in it is a file in the directory. */
record ReportRunner(Path directory, ByteArrayOutputStream output) {
  ReportRunner(Path directory) {
    this(directory, new ByteArrayOutputStream());
  }

  int run(String line) throws Exception {
    output.reset();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new StreamSink(output),
            new PrintStream(output, true, UTF_8),
            false,
            false);
    String[] args =
        Stream.of(("report " + line).split(" +"))
            .map(word -> word.contains(".") ? directory.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Commands.run(args, terminal, Variants.BUILT_IN);
  }

  /** What the last run printed, on either stream. */
  String printed() {
    return output.toString(UTF_8);
  }

  void save(String file, Result... rows) throws IOException {
    new Export(directory.resolve(file), false).write(Samples.report(Samples.results(rows)));
  }

  JsonObject json(String file) throws IOException {
    return JsonParser.parseString(Files.readString(directory.resolve(file))).getAsJsonObject();
  }
}
