package mandelbrot.internal.compare.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import com.google.gson.stream.MalformedJsonException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.commons.lang3.StringUtils;

/** Checks that a text can be written again as JSON with nothing lost. */
final class Rewriting {
  /** A report goes two levels deeper when it moves into {@code earlier}. */
  private static final int DEEPEST = Json.DEEPEST - 2;

  private Rewriting() {}

  /**
   * About how many bytes the text takes in our layout.
   *
   * @throws IOException if something would be lost, with the cause alone
   */
  static long sizeOf(String text) throws IOException {
    CountingOutputStream bytes = new CountingOutputStream(OutputStream.nullOutputStream());
    Writer encoded = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    JsonReader reader = Json.reader(text);
    reader.setStrictness(Strictness.STRICT);
    try (JsonWriter writer = Json.GSON.newJsonWriter(encoded)) {
      copy(reader, writer, 0);
    } catch (MalformedJsonException e) {
      throw new IOException(
          "it is not plain JSON near %s. A comment would be lost, so put notes in a field"
              .formatted(reader.getPath()),
          e);
    }
    return bytes.getByteCount();
  }

  private static void copy(JsonReader from, JsonWriter to, int depth) throws IOException {
    if (depth > DEEPEST) {
      throw new IOException("a field is nested more than " + DEEPEST + " levels deep");
    }
    switch (from.peek()) {
      case BEGIN_OBJECT -> copyObject(from, to, depth);
      case BEGIN_ARRAY -> {
        to.beginArray();
        for (from.beginArray(); from.hasNext(); ) {
          copy(from, to, depth + 1);
        }
        from.endArray();
        to.endArray();
      }
      default -> Json.ELEMENTS.write(to, Json.ELEMENTS.read(from));
    }
  }

  private static void copyObject(JsonReader from, JsonWriter to, int depth) throws IOException {
    Set<String> names = new HashSet<>();
    to.beginObject();
    for (from.beginObject(); from.hasNext(); ) {
      String name = from.nextName();
      if (!names.add(name)) {
        throw new IOException(
            "it has the field %s twice, and one value would be lost; rename one"
                .formatted(StringUtils.substringAfter(from.getPath(), ".")));
      }
      copy(from, to.name(name), depth + 1);
    }
    from.endObject();
    to.endObject();
  }
}
