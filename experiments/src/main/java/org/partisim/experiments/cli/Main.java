package org.partisim.experiments.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.sweep.Memory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Starts a command, and turns what goes wrong into a message and an exit status. */
public final class Main {
  static final int DONE = 0;
  static final int NOT_MET = 1;
  static final int BAD_INPUT = 2;
  static final int INTERNAL_ERROR = 3;

  /** In the order of the help. Names, not classes, so that a command loads only itself. */
  private static final ImmutableMap<String, String> COMMANDS =
      ImmutableMap.<String, String>builder()
          .put("run", "RunCommand")
          .put("import", "ImportCommand")
          .put("plan", "PlanCommand")
          .put("compare", "CompareCommand")
          .put("calibrate", "CalibrateCommand")
          .put("validate", "ValidateCommand")
          .put("assign", "AssignCommand")
          .put("key", "KeyCommand")
          .put("init", "InitCommand")
          .put("studies", "StudiesCommand")
          .put("hardware", "HardwareCommand")
          .put("schema", "SchemaCommand")
          .put("completion", "CompletionCommand")
          .buildOrThrow();

  private Main() {}

  public static void main(String[] args) {
    // No option has these types, and picocli would load them all at every start.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    System.setProperty("picocli.disable.closures", "true");
    System.exit(
        execute(
            // System.out would swallow a failed write.
            new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs a command line and returns its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    if (args.length > 0 && args[0].equals("help")) {
      return execute(
          out,
          err,
          Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new));
    }
    boolean named = args.length > 0 && COMMANDS.containsKey(args[0]);
    CommandLine program = named ? program(List.of(args[0])) : wholeProgram();
    program
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((e, typed) -> misuse(e, err))
        .setExecutionExceptionHandler((e, command, parsed) -> failure(e, err));
    try {
      if (args.length == 0) {
        program.usage(err);
        return BAD_INPUT;
      }
      if (!named && !args[0].startsWith("-")) {
        err.println(
            "there is no command "
                + Field.quote(args[0])
                + "; "
                + Nearest.hint(args[0], COMMANDS.keySet()));
        return BAD_INPUT;
      }
      int status = program.execute(args);
      if (out.checkError()) {
        err.println("partisim: could not write to standard output, so the output is incomplete.");
        return Math.max(status, BAD_INPUT);
      }
      return status;
    } catch (OutOfMemoryError e) {
      err.println("partisim: " + Memory.exhausted() + ".");
      return BAD_INPUT;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** A file that the user asked for, with its folder made. */
  static Path withFolder(Path file) throws IOException {
    MoreFiles.createParentDirectories(file);
    return file;
  }

  static CommandLine wholeProgram() {
    return program(COMMANDS.keySet());
  }

  private static CommandLine program(Collection<String> commands) {
    String version =
        "partisim "
            + Objects.requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
    CommandSpec root =
        CommandSpec.create().name("partisim").version(version).mixinStandardHelpOptions(true);
    root.usageMessage()
        .description("Simulates Apache Kafka clusters.")
        .synopsisSubcommandLabel("COMMAND")
        .footer(
            "",
            "Try: partisim run partition-tradeoff",
            "Exit status: 0 done, 1 a goal or check not met, 2 bad input, 3 internal error.");
    CommandLine program = new CommandLine(root);
    for (String name : commands) {
      CommandLine command = new CommandLine(commandClass(name));
      CommandSpec spec = command.getCommandSpec();
      if (spec.findOption("--help") == null) {
        spec.addOption(
            CommandLine.Model.OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
      }
      spec.usageMessage().sortOptions(false).sortSynopsis(false);
      program.addSubcommand(name, command);
    }
    return program;
  }

  private static Class<?> commandClass(String name) {
    try {
      return Class.forName(Main.class.getPackageName() + "." + COMMANDS.get(name));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static int misuse(ParameterException e, PrintWriter err) {
    err.println(e.getMessage());
    UnmatchedArgumentException.printSuggestions(e, err);
    err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return BAD_INPUT;
  }

  private static int failure(Exception e, PrintWriter err) {
    Throwable cause = e instanceof UncheckedIOException unchecked ? unchecked.getCause() : e;
    if (cause instanceof BadInputException || cause instanceof InvalidPathException) {
      err.println(cause.getMessage());
    } else if (cause instanceof IOException io) {
      err.println("partisim: " + io.getMessage() + reason(io));
    } else {
      err.println("partisim: internal error. Please report it, with the scenario and this trace.");
      e.printStackTrace(err);
      return INTERNAL_ERROR;
    }
    return BAD_INPUT;
  }

  /** These exceptions' messages hold only a path. */
  private static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return ": no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return ": permission denied";
    }
    return e instanceof FileAlreadyExistsException ? ": a file is in the way" : "";
  }
}
