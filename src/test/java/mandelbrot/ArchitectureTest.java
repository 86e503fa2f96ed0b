package mandelbrot;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.render.variant.Registry;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> LAYERS =
      List.of(
          "cli",
          "startup",
          "explain",
          "compare",
          "verify",
          "process",
          "render",
          "machine",
          "output",
          "contract",
          "text");
  private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");

  private static String[] packages(List<String> layers) {
    return layers.stream()
        .map(layer -> "mandelbrot.internal." + layer + "..")
        .toArray(String[]::new);
  }

  @Test
  void importsRunDownTheListOfPackages() {
    requireOrder(LAYERS);
    slices().matching("mandelbrot.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  private static void requireOrder(List<String> layers) {
    for (int i = 1; i < layers.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(List.of(layers.get(i))))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(layers.subList(0, i)))
          .check(CLASSES);
    }
  }

  @Test
  void andDownTheListWithinCompare() {
    List<String> parts =
        Stream.of("files", "report", "race", "git", "programs", "verdicts", "results")
            .map(part -> "compare." + part)
            .toList();
    requireOrder(parts);
  }

  @Test
  void onlyVariantsListsTheRegistry() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(Variants|Registry.*)")
        .should()
        .callMethod(Registry.class, "values")
        .check(CLASSES);
  }

  @Test
  void theReferenceLoopSharesNoCodeWithAVariant() {
    noClasses()
        .that()
        .haveSimpleName("ReferenceLoop")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Plane|Pbm|Registry|BandScheduler|SingleThreaded)")
        .check(CLASSES);
  }

  @Test
  void everyInternalPackageIsInTheList() {
    noClasses()
        .that()
        .resideInAPackage("mandelbrot.internal..")
        .should()
        .resideOutsideOfPackages(packages(LAYERS))
        .check(CLASSES);
  }

  @Test
  void onlyTheVectorKernelTouchesTheIncubatorModule() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.VectorTile")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(CLASSES);
  }

  @Test
  void theAssemblersKnowNothingOfThePictureAndNothingIsUnsafe() {
    noClasses()
        .that()
        .resideInAPackage("..assembler")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Plane|Pbm|Kernel)")
        .check(CLASSES);
    noClasses().should().dependOnClassesThat().haveSimpleName("Unsafe").check(CLASSES);
  }
}
