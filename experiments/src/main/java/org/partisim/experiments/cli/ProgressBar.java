package org.partisim.experiments.cli;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.io.PrintWriter;
import org.partisim.experiments.sweep.Progress;
import org.partisim.experiments.text.Words;
import picocli.CommandLine.Help.Ansi;

/** One line of progress on a terminal, wiped when the job ends. Elsewhere, plain lines. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 30;
  private static final long REDRAW_NANOS = 100 * MILLISECOND;

  private final PrintWriter err;
  private final boolean onTerminal;
  private final long startNanos = System.nanoTime();
  private long drawnNanos = startNanos - REDRAW_NANOS;
  private int drawnLength;

  ProgressBar(PrintWriter err) {
    this(err, Ansi.AUTO.enabled());
  }

  ProgressBar(PrintWriter err, boolean onTerminal) {
    this.err = err;
    this.onTerminal = onTerminal;
  }

  @Override
  public synchronized void update(int done, int total) {
    long now = System.nanoTime();
    if (!onTerminal || now - drawnNanos < REDRAW_NANOS) {
      return;
    }
    drawnNanos = now;
    String count = String.valueOf(done);
    if (total > 0) {
      int filled = (int) ((long) WIDTH * done / total);
      count = "[" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + done + "/" + total;
    }
    String line = count + " runs, " + (now - startNanos) / SECOND + " s";
    err.print("\r" + line);
    err.flush();
    drawnLength = line.length();
  }

  /** Prints a line of progress where there is no bar to show it. */
  void log(String line) {
    if (!onTerminal) {
      err.println(Words.printable(line));
    }
  }

  /** Prints a line where the bar was. */
  synchronized void say(String line) {
    close();
    err.println(line);
  }

  @Override
  public synchronized void close() {
    if (drawnLength > 0) {
      err.print("\r" + " ".repeat(drawnLength) + "\r");
      err.flush();
      drawnLength = 0;
    }
  }
}
