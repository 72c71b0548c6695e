/**
 * What producers and consumers share: cached metadata, sockets and compression costs. It omits
 * authentication and rebootstrapping, since a client here knows every broker's address. Read {@code
 * ClientMetadata} first.
 */
@NullMarked
package org.partisim.model.client;

import org.jspecify.annotations.NullMarked;
