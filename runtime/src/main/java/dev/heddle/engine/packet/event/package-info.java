/** The queue of the packet engine's events, in the order of their times. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine.packet.event;

import org.jspecify.annotations.NullMarked;
