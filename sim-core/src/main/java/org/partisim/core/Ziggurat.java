package org.partisim.core;

/**
 * Exponential draws by Marsaglia and Tsang's ziggurat: the density is covered by 256 stacked
 * rectangles of equal area, and 98 draws in 100 cost one multiplication and one comparison.
 */
final class Ziggurat {
  private static final int LAYERS = 256;

  /** Where the tail begins, such that the layers close exactly at the top. */
  private static final double TAIL = 7.69711747013105;

  /** Layer i is WIDTH[i] wide and reaches from HEIGHT[i] to HEIGHT[i + 1]; layer 0 has the tail. */
  private static final double[] WIDTH = new double[LAYERS + 1];

  private static final double[] HEIGHT = new double[LAYERS + 1];

  static {
    WIDTH[0] = TAIL + 1;
    double area = WIDTH[0] * StrictMath.exp(-TAIL);
    for (int layer = 1; layer <= LAYERS; layer++) {
      HEIGHT[layer] = HEIGHT[layer - 1] + area / WIDTH[layer - 1];
      WIDTH[layer] = Math.max(0, -Logarithms.log(HEIGHT[layer]));
    }
  }

  private Ziggurat() {}

  static double exponential(RandomStream random) {
    long bits = random.nextLong();
    int layer = (int) bits & (LAYERS - 1);
    double x = RandomStream.fraction(bits) * WIDTH[layer];
    return x < WIDTH[layer + 1] ? x : atEdge(random, layer, x);
  }

  private static double atEdge(RandomStream random, int layer, double x) {
    if (layer == 0) {
      return TAIL + exponential(random);
    }
    double y = random.between(HEIGHT[layer], HEIGHT[layer + 1]);
    return Logarithms.log(y) < -x ? x : exponential(random);
  }
}
