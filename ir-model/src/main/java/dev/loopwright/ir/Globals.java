package dev.loopwright.ir;

import java.util.List;
import java.util.Optional;

/** What a function can learn about, and add to, the rest of its module. Names are those of {@link Value.Global}. */
public interface Globals {
    /** Whether the name is a variable that shares its memory with no other name. */
    boolean isDistinctObject(String name);

    boolean isConstant(String name);

    boolean isThreadLocal(String name);

    /** The function attributes of a call, and those of its callee. */
    Attributes attributesOf(Operation.Call call);

    /** A fresh copy of a function whose body is certain to be the one that runs. */
    Optional<Function> definition(String name);

    /** Whether the module gives the function a body. */
    boolean isDefined(String name);

    /** The parameters of a declared function that is not variadic. */
    Optional<List<Type>> parametersOf(String name);

    /** Declares a function unless the module names it already. */
    void declare(String name, Type result, List<Type> parameters);

    /** A name that no other global has: the stem with a number. */
    String reserve(String stem);

    /** Adds a private constant, given as its type and its value, and returns its name. */
    String addConstant(String initializer);

    /** The pointers in a constant array of them that only this file can see. Empty for anything else. */
    List<Value> pointersIn(String name);

    /** What the source calls a variable. */
    Label labelOf(String name);
}
