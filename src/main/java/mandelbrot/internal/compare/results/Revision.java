package mandelbrot.internal.compare.results;

import java.util.List;

/**
 * The user's entries as they were at a commit. They took turns with the rows of their race.
 *
 * @param name what the user called it, or else its short hash
 * @param date of the commit, in UTC
 * @param rows under the names of their race's rows; none for an entry that did not exist then
 */
public record Revision(String name, Commit commit, String date, String subject, List<Row> rows) {
  public Revision with(List<Row> measured) {
    return new Revision(name, commit, date, subject, measured);
  }
}
