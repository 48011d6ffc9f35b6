/** Virtual lanes, service levels and arbitration tables. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.infiniband.qos;

import org.jspecify.annotations.NullMarked;
