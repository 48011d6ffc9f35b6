/** The cycle-accurate engine, with BookSim's timing: its regions and threads, hosts, faults and deadlock detection. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine.flit;

import org.jspecify.annotations.NullMarked;
