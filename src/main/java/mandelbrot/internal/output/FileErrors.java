package mandelbrot.internal.output;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for why a file operation failed; the JDK often gives only the file's name. */
public final class FileErrors {
  private FileErrors() {}

  static IOException cannotWrite(Object file, IOException e) {
    return new IOException("cannot write " + file + ": " + cause(e), e);
  }

  /** The cause, to follow "cannot read FILE: " or "cannot write FILE: ". */
  public static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + " is in the way";
    }
    if (e instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    }
    return String.valueOf(e.getMessage());
  }
}
