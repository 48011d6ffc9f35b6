/**
 * The cycle-accurate engine: input-queued wormhole switches with BookSim's timing. Internal: not part of the offered
 * API.
 */
@NullMarked
package dev.heddle.engine.flit;

import org.jspecify.annotations.NullMarked;
