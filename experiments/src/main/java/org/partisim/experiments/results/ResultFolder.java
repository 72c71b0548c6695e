package org.partisim.experiments.results;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.BadInputException;

/**
 * A folder that one command is writing, locked against others.
 *
 * <p>New files are drafted in the hidden {@code .partisim} folder and moved in when all are ready.
 * Nothing is lost on the way: other people's files and other studies' results are refused, and the
 * results of an earlier form of the same study, or ones that were edited, move to {@code earlier}.
 */
public final class ResultFolder implements Closeable {
  static final String STATE = ".partisim";

  /**
   * What is to be written.
   *
   * @param command whose files these are; several commands can share a folder
   * @param study the study's name
   * @param question everything that decides the results, apart from the program
   * @param files the names of the files
   */
  public record Contents(String command, String study, String question, List<String> files) {}

  /** Writes the new files into an empty folder. */
  @FunctionalInterface
  public interface Draft {
    void writeTo(Path folder) throws IOException;
  }

  private final Path folder;
  private final Path state;
  private final Contents contents;
  private final String scenario;
  private final String build;
  private final Consumer<String> tell;
  private final FileChannel lock;

  /**
   * Claims a folder, making it if need be.
   *
   * @param tell takes what the user should hear
   * @throws BadInputException if it is in use, or writing would replace something that isn't ours
   */
  public ResultFolder(Path folder, Contents contents, Consumer<String> tell) throws IOException {
    this.folder = folder;
    this.state = folder.resolve(STATE);
    this.contents = contents;
    this.scenario = Fingerprint.of(contents.question());
    this.build = Fingerprint.ofBuild();
    this.tell = tell;
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw refusal("is a file, not a folder");
    }
    checkOwnership(manifest());
    Files.createDirectories(state);
    lock =
        FileChannel.open(
            state.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock()) {
      lock.close();
      throw refusal("is being written by another Partisim");
    }
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private void checkOwnership(Manifest old) {
    for (Path file : presentFiles()) {
      if (!old.files().containsKey(file.getFileName().toString())) {
        throw refusal("holds a " + file.getFileName() + " that Partisim didn't write");
      }
      if (!old.study().equals(contents.study()) && !old.scenario().equals(scenario)) {
        throw refusal("holds the results of another scenario, '" + old.study() + "'");
      }
    }
  }

  private BadInputException refusal(String reason) {
    return new BadInputException(folder + " " + reason + ". Choose another folder with --out.");
  }

  private List<Path> presentFiles() {
    return contents.files().stream()
        .map(folder::resolve)
        .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
        .toList();
  }

  private Manifest manifest() throws IOException {
    return Manifest.read(stateFile("manifest"));
  }

  private Path stateFile(String kind) {
    return state.resolve(contents.command() + "." + kind);
  }

  /** Whether this build has already written these very results, complete and since untouched. */
  public boolean isCurrent() throws IOException {
    Manifest old = manifest();
    Path stamp = stateFile("build");
    return old.scenario().equals(scenario)
        && Files.exists(stamp)
        && Files.readString(stamp).equals(build)
        && presentFiles().size() == old.files().size()
        && isUntouched(old);
  }

  private boolean isUntouched(Manifest old) throws IOException {
    for (Path file : presentFiles()) {
      if (!old.matches(file)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Where finished runs are saved. The name holds build and scenario, so only a match finds them.
   * Another scenario's stay for when it is run again; another build's are of no more use.
   */
  public Path journal() throws IOException {
    try (DirectoryStream<Path> journals = Files.newDirectoryStream(state, "*.journal")) {
      for (Path journal : journals) {
        if (!journal.getFileName().toString().startsWith(build)) {
          Files.delete(journal);
          tell.accept("Runs saved by another build of Partisim are not reused.");
        }
      }
    }
    return state.resolve(build + "-" + scenario + ".journal");
  }

  /**
   * Replaces the folder's results. Whenever this is interrupted, each result file in the folder is
   * whole and is listed in the manifest.
   */
  public void publish(Draft draft) throws IOException {
    Path drafts = Files.createDirectories(state.resolve("draft"));
    Map<String, String> written = new LinkedHashMap<>();
    try {
      for (String name : contents.files()) {
        Files.deleteIfExists(drafts.resolve(name));
      }
      draft.writeTo(drafts);
      for (String name : contents.files()) {
        if (Files.exists(drafts.resolve(name))) {
          written.put(name, Fingerprint.of(drafts.resolve(name)));
        }
      }
      Files.deleteIfExists(stateFile("build"));
      clearOldResults();
      new Manifest(Manifest.FORMAT, contents.study(), scenario, written)
          .write(stateFile("manifest"));
      for (String name : written.keySet()) {
        Files.move(drafts.resolve(name), folder.resolve(name));
      }
    } finally {
      // On a full disk, the drafts are what fills it.
      try (Stream<Path> left = Files.list(drafts)) {
        for (Path file : left.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(drafts);
    }
  }

  private void clearOldResults() throws IOException {
    Manifest old = manifest();
    checkOwnership(old);
    List<Path> files = presentFiles();
    if (files.isEmpty()
        || (old.scenario().equals(scenario)
            && old.format() == Manifest.FORMAT
            && isUntouched(old))) {
      for (Path file : files) {
        Files.delete(file);
      }
      return;
    }
    Path earlier = folder.resolve("earlier");
    int number = 1;
    while (Files.exists(earlier.resolve(String.valueOf(number)))) {
      number++;
    }
    Path shelf = earlier.resolve(String.valueOf(number));
    old.write(
        Files.createDirectories(shelf.resolve(STATE)).resolve(stateFile("manifest").getFileName()));
    for (Path file : files) {
      Files.move(file, shelf.resolve(file.getFileName()));
    }
    tell.accept(
        (old.format() < Manifest.FORMAT
                ? "Partisim has been upgraded"
                : old.scenario().equals(scenario)
                    ? "The results were edited"
                    : "The scenario has changed")
            + " since the last run, whose files are now in "
            + shelf
            + ".");
  }

  /** Records that no run is left to do, and drops the saved runs. */
  public void markComplete() throws IOException {
    Files.writeString(stateFile("build"), build);
    Files.deleteIfExists(journal());
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
