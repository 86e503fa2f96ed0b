package mandelbrot.internal.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.util.Collections;
import java.util.List;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Results;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Results as JSON: hyperfine's fields, and beside them what a baseline needs. */
final class JsonReport {
  /** Rises only when a field goes or changes its meaning. */
  static final int FORMAT_VERSION = 1;

  private static final Gson GSON =
      new GsonBuilder().serializeNulls().disableHtmlEscaping().setPrettyPrinting().create();

  private JsonReport() {}

  static String of(Results results) {
    JsonObject json = new JsonObject();
    json.addProperty("format_version", FORMAT_VERSION);
    json.addProperty("mode", nameOf(results.mode()));
    json.addProperty("interrupted", results.interrupted());
    json.add("machine", GSON.toJsonTree(results.machine()));
    json.add(
        "results",
        GSON.toJsonTree(Standing.all(results).stream().map(JsonReport::result).toList()));
    json.add(
        "failures", GSON.toJsonTree(results.failures().stream().map(JsonReport::failure).toList()));
    return GSON.toJson(json) + "\n";
  }

  static String nameOf(Results.Mode mode) {
    return switch (mode) {
      case WHOLE_PROCESS -> "whole-process";
      case JMH -> "jmh";
    };
  }

  private static JsonObject result(Standing standing) {
    DescriptiveStatistics statistics = standing.timed().times().statistics();
    List<Double> times = standing.timed().times().seconds();
    List<Usage.Resources> resources = standing.resources();
    JsonObject json = entry(standing.entry());
    json.addProperty("digest", standing.timed().digest());
    json.addProperty("mean", statistics.getMean());
    json.addProperty("stddev", standing.standardDeviation());
    json.addProperty("median", standing.median());
    json.addProperty("user", standing.mean(Usage.Resources::userSeconds));
    json.addProperty("system", standing.mean(Usage.Resources::systemSeconds));
    json.addProperty("min", statistics.getMin());
    json.addProperty("max", statistics.getMax());
    json.add("times", GSON.toJsonTree(times));
    if (resources != null) {
      json.add(
          "memory_usage_byte",
          GSON.toJsonTree(resources.stream().map(Usage.Resources::peakRssBytes).toList()));
    }
    // Any other exit code would have made the entry a failure.
    json.add("exit_codes", GSON.toJsonTree(Collections.nCopies(times.size(), 0)));
    return json;
  }

  private static JsonObject failure(Failure failure) {
    JsonObject json = entry(failure.entry());
    json.addProperty("status", failure.status());
    json.add("diagnosis", GSON.toJsonTree(failure.diagnosis()));
    return json;
  }

  private static JsonObject entry(Entry entry) {
    JsonObject parameters = new JsonObject();
    parameters.addProperty("program", entry.program());
    parameters.addProperty("size", String.valueOf(entry.size()));
    if (entry.threads() != null) {
      parameters.addProperty("threads", entry.threads().toString());
    }
    if (entry.jdk() != null) {
      parameters.addProperty("jdk", entry.jdk());
    }
    JsonObject json = new JsonObject();
    json.addProperty("command", entry.name());
    json.addProperty("class", entry.category().label());
    json.add("parameters", parameters);
    return json;
  }
}
