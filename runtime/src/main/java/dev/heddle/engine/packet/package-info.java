/**
 * The event-driven engine for InfiniBand: virtual cut-through, at a cost per packet hop. Internal: not part of the
 * offered API.
 */
@NullMarked
package dev.heddle.engine.packet;

import org.jspecify.annotations.NullMarked;
