package mandelbrot.internal.render;

/** A variant cannot run here. The message gives the reason and then the remedy. */
public final class UnavailableException extends Exception {
  private final String summary;

  /** Both are sentences without a full stop. */
  public UnavailableException(String reason, String remedy) {
    super(reason + ". " + remedy + ".");
    summary = getMessage();
  }

  /** For a common reason, whose details and remedy concern only those who ask for the variant. */
  public UnavailableException(String reason, String details, String remedy) {
    super(reason + ": " + details + ". " + remedy + ".");
    summary = reason;
  }

  /** What to tell a user who did not ask for the variant. */
  public String summary() {
    return summary;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
