/**
 * What both metadata modes share: the election rules, a server's and a broker's life cycle, and the
 * controller's thread. It has no detection or storage. Read {@code Elections} first.
 */
@NullMarked
package org.partisim.model.controller.common;

import org.jspecify.annotations.NullMarked;
