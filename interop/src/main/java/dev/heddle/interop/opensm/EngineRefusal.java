package dev.heddle.interop.opensm;

/**
 * Why a routing engine gives way to the next.
 *
 * @param onAnyFabric whether the options alone rule the engine out, so that it cannot be meant as a first try
 */
record EngineRefusal(String reason, String advice, boolean onAnyFabric) {}
