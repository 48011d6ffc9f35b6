/**
 * Turns a configuration into networks, routings and workloads, applying the rules that span its parts. Internal: not
 * part of the offered API.
 */
@NullMarked
package dev.heddle.plan;

import org.jspecify.annotations.NullMarked;
