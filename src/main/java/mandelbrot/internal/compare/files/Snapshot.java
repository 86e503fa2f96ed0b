package mandelbrot.internal.compare.files;

import com.google.gson.JsonObject;
import java.util.List;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.verdicts.Report;

/**
 * One saved report: the top level of a results file, or an item of its {@code earlier}.
 *
 * @param json all that was saved, a user's own fields too. It is text, which takes a tenth of the
 *     memory that a tree would
 */
record Snapshot(String json, Report report) {
  static Snapshot read(JsonObject tree, Json.Position at) {
    String json = tree.toString();
    return new Snapshot(json, Json.bind(json, SavedReport.class, at).report());
  }

  JsonObject tree() {
    return Json.GSON.fromJson(Json.reader(json), JsonObject.class);
  }

  UserFields userFields() {
    return UserFields.between(ReportWriter.tree(report), tree());
  }

  /** The races of those snapshots, from the oldest. */
  static History history(List<Snapshot> snapshots) {
    return History.EMPTY.with(snapshots, one -> one.report.results(), one -> one.report.title());
  }
}
