/**
 * The control plane: who detects a lost broker, elects leaders, and tells the brokers. This package
 * is its front and the administrator's side; the two modes are in {@code kraft} and {@code
 * zookeeper}. It omits topic deletion, ACLs and changes to the quorum's members. Read {@code
 * ControlPlane} first.
 */
@NullMarked
package org.partisim.model.controller;

import org.jspecify.annotations.NullMarked;
