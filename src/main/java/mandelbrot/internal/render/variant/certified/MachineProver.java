package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.lang.ref.Reference;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Objects;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Assembler;
import mandelbrot.internal.render.assembler.NativeBuffer;
import mandelbrot.internal.render.assembler.NativeLibrary;
import mandelbrot.internal.render.assembler.Processor;

/** Runs {@link ProofListing}, which touches only its job: a native buffer of a fixed size. */
@JitHint(QUICK)
final class MachineProver implements Prover {
  /** By a lane's white bit plus twice its black bit. */
  private static final Colour[] COLOURS = {Colour.UNDECIDED, Colour.WHITE, Colour.BLACK};

  private static boolean loaded;

  final NativeBuffer job;
  private final Processor processor;
  private final int lanes;
  private final long[] results;
  private final DoubleBuffer doubles;
  private final LongBuffer longs;

  private MachineProver(Processor processor) {
    this.processor = processor;
    lanes = processor.assembler().lanes();
    results = new long[2 * BATCH / lanes];
    job = processor.allocate(ProofListing.RESULTS + Long.BYTES * results.length);
    double[] constants = new double[8 * ProofListing.CONSTANTS.size()];
    for (int i = 0; i < constants.length; i++) {
      constants[i] = ProofListing.CONSTANTS.get(i / 8);
    }
    doubles = job.bytes().asDoubleBuffer().put(constants);
    longs = job.bytes().asLongBuffer();
  }

  /** Assembles the proof, and checks it against {@link TileProof} on tiles of all colours. */
  static synchronized MachineProver open() throws UnavailableException {
    Processor processor = Processor.current();
    if (!loaded) {
      Assembler code = ProofListing.write(processor.assembler());
      new NativeLibrary().with(MachineProver.class, "run", code).load();
      loaded = true;
    }
    MachineProver prover = new MachineProver(processor);
    check(prover);
    return prover;
  }

  static void check(Prover prover) throws UnavailableException {
    double[] edges = new double[4 * BATCH];
    Colour[] expected = new Colour[12];
    Colour[] actual = new Colour[expected.length];
    for (int i = 0; i < expected.length; i++) {
      edges[MIN_CR + i] = -1.5 + i / 6.0;
      edges[MAX_CR + i] = edges[MIN_CR + i] + 0.01;
      edges[MIN_CI + i] = 0.3;
      edges[MAX_CI + i] = 0.31;
    }
    new TileProof().decide(edges, expected.length, expected);
    prover.decide(edges, actual.length, actual);
    if (!Arrays.equals(actual, expected)) {
      throw new UnavailableException(
          "the assembled proof is wrong on this processor", "Please report this");
    }
  }

  @Override
  public Prover copy() {
    return new MachineProver(processor);
  }

  @Override
  public void decide(double[] edges, int count, Colour[] colours) {
    int vectors = Objects.checkIndex(count - 1, BATCH) / lanes + 1;
    longs.put(ProofListing.VECTORS / 8, vectors);
    doubles.put(ProofListing.EDGES / 8, edges, 0, 4 * BATCH);
    try {
      run(job.addressOf(0, ProofListing.RESULTS + 2 * Long.BYTES * vectors));
    } finally {
      // Until here, the collector must not free the job.
      Reference.reachabilityFence(job);
    }
    longs.get(ProofListing.RESULTS / 8, results, 0, 2 * vectors);
    for (int vector = 0, i = 0; i < count; vector++) {
      long white = results[2 * vector];
      long black = results[2 * vector + 1];
      for (int lane = 0; lane < lanes && i < count; lane++) {
        colours[i++] = COLOURS[(int) ((white >> lane & 1) + 2 * (black >> lane & 1))];
      }
    }
  }

  private static native void run(long job);
}
