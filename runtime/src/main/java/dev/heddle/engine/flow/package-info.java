/** The flow engine: messages share the links' rates, and there are no packets. Start reading at {@code FlowEngine}. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine.flow;

import org.jspecify.annotations.NullMarked;
