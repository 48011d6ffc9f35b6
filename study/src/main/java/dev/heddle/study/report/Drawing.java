package dev.heddle.study.report;

import com.fasterxml.jackson.annotation.JsonIgnore;

/** A diagram among a figure's views. Its SVG stands beside the figure's data, and not within it. */
record Drawing(String label, @JsonIgnore String svg) implements Chart.View {}
