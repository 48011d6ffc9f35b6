/** Partitions and the QoS policy: who may talk, and which service level each application gets. */
@NullMarked
package dev.heddle.infiniband.policy;

import org.jspecify.annotations.NullMarked;
