/**
 * Virtual lanes, service levels, arbitration tables and borrowing thresholds. Internal: not part of the offered API.
 */
@NullMarked
package dev.heddle.qos;

import org.jspecify.annotations.NullMarked;
