package mandelbrot.internal.verify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.verify.diagnose.wording.Finding;

/** Shortens one program's diagnoses at later sizes, so that nothing is explained twice. */
public final class DiagnosisShortener {
  // The size at which each was first printed.
  private final Map<List<String>, Integer> diagnoses = new HashMap<>();
  private final Map<String, Integer> explanations = new HashMap<>();

  /** The lines to print for the next check. */
  public List<String> linesFor(Check check) {
    if (!check.status().equals(Check.WRONG_OUTPUT)) {
      return check.diagnosis();
    }
    List<Finding> findings = check.findings();
    List<String> lines = new ArrayList<>();
    if (!findings.isEmpty() && findings.get(0).explanation().equals(Check.STDERR)) {
      // What a program says may differ at each size, so it is never shortened.
      lines.add(Check.STDERR);
      lines.addAll(findings.get(0).details());
      findings = findings.subList(1, findings.size());
    }
    List<String> all = findings.stream().map(Finding::explanation).toList();
    Integer alike = diagnoses.putIfAbsent(all, check.size());
    if (alike != null) {
      lines.add("As at N=" + alike + "." + firstDetail(findings));
      return lines;
    }
    for (Finding finding : findings) {
      Integer earlier = explanations.putIfAbsent(finding.explanation(), check.size());
      if (earlier == null) {
        lines.add(finding.explanation());
        lines.addAll(finding.details());
      } else {
        String firstClause = finding.explanation().split("[.,:]( |$)", 2)[0];
        lines.add(firstClause + ", as at N=" + earlier + "." + firstDetail(List.of(finding)));
      }
    }
    return lines;
  }

  private static String firstDetail(List<Finding> findings) {
    return findings.stream()
        .flatMap(f -> f.details().stream())
        .findFirst()
        .map(" "::concat)
        .orElse("");
  }
}
