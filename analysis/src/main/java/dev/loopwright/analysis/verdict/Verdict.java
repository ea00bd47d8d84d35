package dev.loopwright.analysis.verdict;

import dev.loopwright.ir.PublicApi;
import java.util.Optional;
import java.util.function.Function;

/** A value, or the reason why there is none. */
@PublicApi
public sealed interface Verdict<T> {
    static <T> Verdict<T> of(T value) {
        return new Granted<>(value);
    }

    static <T> Verdict<T> refuse(Reason reason) {
        return new Refused<>(reason);
    }

    <R> R fold(Function<? super T, ? extends R> granted, Function<Reason, ? extends R> refused);

    default <R> Verdict<R> then(Function<? super T, Verdict<R>> next) {
        return fold(next, Verdict::<R>refuse);
    }

    default <R> Verdict<R> map(Function<? super T, R> function) {
        return then(value -> of(function.apply(value)));
    }

    default Optional<T> granted() {
        return fold(Optional::of, reason -> Optional.empty());
    }

    default Optional<Reason> refusal() {
        return fold(value -> Optional.empty(), Optional::of);
    }

    record Granted<T>(T value) implements Verdict<T> {
        @Override
        public <R> R fold(Function<? super T, ? extends R> granted, Function<Reason, ? extends R> refused) {
            return granted.apply(value);
        }
    }

    record Refused<T>(Reason reason) implements Verdict<T> {
        @Override
        public <R> R fold(Function<? super T, ? extends R> granted, Function<Reason, ? extends R> refused) {
            return refused.apply(reason);
        }
    }
}
