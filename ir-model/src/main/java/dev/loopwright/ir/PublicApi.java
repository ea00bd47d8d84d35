package dev.loopwright.ir;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a type that passes outside Loopwright may use. The members that {@code docs/api.txt} lists keep working in every
 * later release. Everything else is internal, even where Java calls it public.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface PublicApi {}
