/** OpenSM's partitions.conf and qos-policy.conf: their import, their checks and their export. */
@NullMarked
package dev.heddle.interop.opensm.policy;

import org.jspecify.annotations.NullMarked;
