package org.partisim.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.core.Simulation;
import org.partisim.model.analysis.Analysis;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.analysis.Meters;
import org.partisim.model.broker.BrokerContext;
import org.partisim.model.broker.Brokers;
import org.partisim.model.capacity.RentedDisk;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.coordinator.transaction.TransactionCoordinator;
import org.partisim.model.infra.Network;
import org.partisim.model.metadata.History;
import org.partisim.model.operations.Groups;
import org.partisim.model.operations.Operations;
import org.partisim.model.operations.autoscaling.Autoscalers;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.storage.OldData;
import org.partisim.model.workload.Workload;

/** Wires the cluster of a {@link Scenario} and runs it. Equal scenarios give equal results. */
public final class Simulator {
  private final Cluster cluster;
  private final Analysis analysis;
  private final Autoscalers autoscalers;

  /** Simulates a scenario from start to end. */
  public static RunResult run(Scenario scenario) {
    return new Simulator(scenario).finish();
  }

  /** Sets a run up at time 0, for a caller that wants to step through it. */
  public Simulator(Scenario given) {
    Scenario scenario = RentedDisk.withRates(given);
    Simulation simulation = new Simulation(scenario.seed());
    ClusterSpec spec = scenario.cluster();
    History history =
        new History(scenario, ControlPlane.initialPlacement(spec, simulation.random("placement")));
    Network network = new Network(simulation, scenario);
    Workload workload = new Workload(scenario);
    OldData oldData =
        new OldData(history, workload, spec.brokers(), RentedDisk.largestBytes(spec.hardware()));
    Meters meters = new Meters(simulation, history);
    List<BrokerProcess> processes = new ArrayList<>();

    Brokers brokers =
        new Brokers(
            new BrokerContext(
                simulation,
                network,
                history,
                oldData,
                spec,
                processes,
                meters.resources(),
                meters.replicas()));
    ControllerContext controllers =
        ControllerContext.of(network, history, spec, processes, meters.resources());
    ControlPlane plane = new ControlPlane(controllers, brokers::add);
    Coordinators coordinators =
        new Coordinators(
            new CoordinatorContext(
                network, history, spec, processes, scenario.resolutionNanos() > 0));
    ClientContext clients =
        new ClientContext(
            simulation,
            network,
            history,
            spec,
            processes,
            workload,
            scenario.resolutionNanos(),
            meters.resources(),
            (id, timeoutNanos) -> new TransactionCoordinator(coordinators, id, timeoutNanos));

    Map<String, ProducerEntry> producers = new LinkedHashMap<>();
    for (ProducerSpec producer : workload.producers()) {
      producers.put(
          producer.name(), new ProducerEntry(clients, producer, meters.producer(producer)));
    }
    int started = 0;
    for (ProducerSpec producer : scenario.producers()) {
      requireNonNull(producers.get(producer.name())).start(started);
      started += producer.count();
    }
    Groups groups = new Groups(scenario.groups(), clients, coordinators, meters, producers);
    Operations operations = new Operations(controllers, plane, groups, producers);
    cluster =
        new Cluster(
            scenario,
            network,
            history,
            workload,
            brokers,
            plane,
            List.copyOf(producers.values()),
            groups,
            operations);
    autoscalers = new Autoscalers(scenario, clients, groups, this::start, plane::isReassigning);
    analysis = new Analysis(cluster, meters);
    for (EventSpec event : scenario.events()) {
      simulation.scenarioClock().at(event.atNanos(), () -> start(event));
    }
  }

  private void start(EventSpec event) {
    cluster.operations().start(event, analysis.onEvent(event));
  }

  public Cluster cluster() {
    return cluster;
  }

  public Analysis analysis() {
    return analysis;
  }

  /** Runs to the end of the scenario, and reports. Call it once. */
  public RunResult finish() {
    analysis.runToEnd(autoscalers);
    return analysis.finish(autoscalers);
  }
}
