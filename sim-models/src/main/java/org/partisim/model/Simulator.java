package org.partisim.model;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.partisim.core.Simulation;
import org.partisim.model.autoscale.Autoscalers;
import org.partisim.model.broker.Broker;
import org.partisim.model.broker.Brokers;
import org.partisim.model.capacity.Capacity;
import org.partisim.model.capacity.Storage;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.fault.Faults;
import org.partisim.model.footprint.Footprint;
import org.partisim.model.group.Groups;
import org.partisim.model.measure.Effect;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Meters;
import org.partisim.model.measure.Part;
import org.partisim.model.metadata.History;
import org.partisim.model.network.Network;
import org.partisim.model.producer.Producers;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.RunResult;
import org.partisim.model.run.EventResults;
import org.partisim.model.run.Recorder;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Scenario;

/** Wires the cluster of a {@link Scenario} and runs it. Equal scenarios give equal results. */
public final class Simulator {
  private record Started(EventSpec event, List<Effect> effects) {}

  private final Environment env;
  private final Brokers brokers;
  private final Producers producers;
  private final Groups groups;
  private final List<Part> parts = new ArrayList<>();
  private final List<Started> started = new ArrayList<>();
  private final Recorder recorder;

  /** Simulates a scenario from start to end. */
  public static RunResult run(Scenario scenario) {
    return new Simulator(scenario).finish();
  }

  /** Sets a run up at time 0, for a caller that wants to step through it. */
  public Simulator(Scenario scenario) {
    Simulation simulation = new Simulation(scenario.seed());
    History history =
        new History(
            scenario,
            ControlPlane.initialPlacement(scenario.cluster(), simulation.random("placement")));
    env =
        new Environment(
            scenario,
            simulation,
            new Network(simulation, scenario),
            history,
            new ArrayList<>(),
            new Meters());
    brokers = new Brokers(env);
    ControlPlane controlPlane = new ControlPlane(env, brokers::add);
    producers = new Producers(env);
    groups = new Groups(env);
    Supplier<Storage> storage = Suppliers.memoize(() -> new Storage(env));
    // Producers come before the controller, to see a topic's size before an event changes it.
    Collections.addAll(
        parts,
        brokers,
        producers,
        new Faults(env, controlPlane),
        groups,
        new Footprint(env, storage),
        new Capacity(env, storage));
    parts.add(new Autoscalers(env, groups, this::start, controlPlane::isReassigning));
    recorder = new Recorder(env, parts);
    for (EventSpec event : scenario.events()) {
      simulation.at(event.atNanos(), () -> start(event));
    }
  }

  private void start(EventSpec event) {
    started.add(
        new Started(
            event,
            parts.stream().map(part -> part.handle(event)).filter(Objects::nonNull).toList()));
  }

  public Environment environment() {
    return env;
  }

  public List<Broker> brokers() {
    return brokers.all();
  }

  public Producers producers() {
    return producers;
  }

  public Groups groups() {
    return groups;
  }

  /** Runs to the end of the scenario, and reports. Call it once. */
  public RunResult finish() {
    env.simulation().runUntil(env.scenario().durationNanos());
    Findings findings = new Findings();
    parts.forEach(Part::catchUp);
    parts.forEach(part -> part.finish(findings));
    return recorder.result(
        findings,
        started.stream().map(run -> EventResults.of(run.event, run.effects, findings)).toList());
  }
}
