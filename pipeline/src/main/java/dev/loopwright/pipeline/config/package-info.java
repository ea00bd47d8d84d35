/** The config file: reading it, its schema, and the expectations in it. Internal. */
@NullMarked
package dev.loopwright.pipeline.config;

import org.jspecify.annotations.NullMarked;
