/** The flat tables of the packet engine: ports, queues and packets, and their division into regions. */
@NullMarked
package dev.heddle.engine.packet.state;

import org.jspecify.annotations.NullMarked;
