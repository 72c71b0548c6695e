package org.partisim.model.probe;

import org.partisim.model.assignment.Subscription;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;

/** Where the wiring gets each role's probe. */
public interface Probes {
  ResourceProbe resources();

  ReplicaProbe replicas();

  ProducerProbe producer(ProducerSpec spec);

  ConsumerProbe group(GroupSpec spec, Subscription subscription);
}
