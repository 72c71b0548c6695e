/**
 * What the roles know of each other: messages, and the interfaces that they arrive at. A role's
 * package depends on this one and never on another role's. Read {@code BrokerProcess} first.
 */
@NullMarked
package org.partisim.model.protocol;

import org.jspecify.annotations.NullMarked;
