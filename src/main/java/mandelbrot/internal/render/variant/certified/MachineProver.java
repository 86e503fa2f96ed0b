package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Assembler;
import mandelbrot.internal.render.assembler.NativeBuffer;
import mandelbrot.internal.render.assembler.NativeLibrary;
import mandelbrot.internal.render.assembler.Processor;
import mandelbrot.internal.render.variant.certified.TileProof.Colour;

/** Runs {@link ProofListing} and {@link CellListing}. Each touches only its own data. */
@JitHint(QUICK)
final class MachineProver implements Prover {
  private static boolean loaded;

  final NativeBuffer proofData, cellData;
  private final int size;
  private final Assembler proof, cell;

  private MachineProver(int size, Assembler proof, Assembler cell) {
    this.size = size;
    this.proof = proof;
    this.cell = cell;
    proofData = proof.newData();
    cellData = cell.newData();
  }

  /** Assembles the listings, and checks them. */
  static synchronized MachineProver open(int size, Log log) throws UnavailableException {
    Processor processor = Processor.current();
    Assembler proof = ProofListing.write(processor.assembler());
    Assembler cell = CellListing.write(processor.assembler());
    if (!loaded) {
      Class<?> owner = MachineProver.class;
      new NativeLibrary().with(owner, "runProof", proof).with(owner, "runCell", cell).load();
      loaded = true;
    }
    MachineProver prover = new MachineProver(size, proof, cell);
    prover.check();
    log.stage("assembled and checked the proofs for " + processor.label());
    return prover;
  }

  /** Tries tiles of all colours, and a cell with black and white pixels. */
  private void check() throws UnavailableException {
    Verdicts verdicts = decide(-1.5, 0.3, 0.25, 0.01);
    boolean right = true;
    for (int tile = 0; tile < TILES; tile++) {
      Colour colour = TileProof.decide(-1.5 + tile * 0.25, 0.3, 0.01);
      right &= (verdicts.black() >> tile & 1) == (colour == Colour.BLACK ? 1 : 0);
      right &= (verdicts.undecided() >> tile & 1) == (colour == Colour.UNDECIDED ? 1 : 0);
    }
    long pixels = runCell(Plane.real(16, 27), -1, 2.0 / 27, 0);
    for (int y = 0; y < 8; y++) {
      right &= (byte) (pixels >> (56 - 8 * y)) == Plane.pixels(2, y, 27);
    }
    if (!right) {
      throw new UnavailableException(
          "the assembled proof is wrong on this processor", "Please report this");
    }
  }

  @Override
  public MachineProver copy() {
    return new MachineProver(size, proof, cell);
  }

  @Override
  public Verdicts decide(double cr, double ci, double spacing, double radius) {
    int colours = 0, steadySteps = Plane.STEPS;
    for (int tile = 0; tile < TILES; tile += proof.lanes) {
      int result = runProof(proofData.address(), cr + tile * spacing, ci, spacing, radius);
      colours |= (result & 0xffff) << tile;
      steadySteps = Math.min(steadySteps, result >> 16);
    }
    return new Verdicts(colours & 0xff, ~(colours | colours >> 8) & 0xff, steadySteps);
  }

  /** The plain loop settles the few pixels that are in doubt, and their mirror images. */
  @Override
  public void iterate(Cells cells, int y) {
    double ci = Plane.imaginary(y, size), spacing = 2.0 / size;
    for (int i = 0; i < cells.count; i++) {
      int x = 8 * cells.columns[i];
      long found = runCell(Plane.real(x, size), ci, spacing, cells.steadySteps[i]);
      long doubts = doubts();
      cells.pixels[i] = cells.mirrorPixels[i] = found & ~doubts;
      for (; doubts != 0; doubts &= doubts - 1) {
        long bit = Long.lowestOneBit(doubts);
        int pixel = Long.numberOfLeadingZeros(bit), row = y + pixel / 8;
        double cr = Plane.real(x + pixel % 8, size);
        cells.pixels[i] |= Plane.isBlack(cr, Plane.imaginary(row, size)) ? bit : 0;
        cells.mirrorPixels[i] |= Plane.isBlack(cr, Plane.imaginary(size - row, size)) ? bit : 0;
      }
    }
  }

  /** The pixels of the cell whose top left is (cr, ci), row by row from the highest bit down. */
  long runCell(double cr, double ci, double spacing, int steadySteps) {
    // An even number of steps must be left. The first two are always steady.
    return runCell(
        cellData.address(), Math.max(2, Math.min(48, steadySteps & -2)), cr, ci, spacing);
  }

  /** The pixels of the last cell that may be wrong. */
  long doubts() {
    return cellData.bytes().getLong(CellListing.DOUBTS);
  }

  // Not static: while one runs, this stays reachable, so the collector cannot free its data.
  private native int runProof(long data, double cr, double ci, double spacing, double radius);

  private native long runCell(long data, long steadySteps, double cr, double ci, double spacing);
}
