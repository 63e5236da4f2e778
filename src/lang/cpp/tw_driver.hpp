// Calls the C++ functions that TW_ENTRIES lists; a method is called on TW_RECEIVER. This follows the
// user's code, and a standard header here could clash with the user's globals, so types are known
// only by what they can do.
#include "tw_wire.h"

namespace thumbwar {

template <class...> struct Always { using Type = void; };
template <class... Conditions> using When = typename Always<Conditions...>::Type;
template <bool> struct Only {};
template <> struct Only<true> { using Type = void; };
template <class T> T &some();
template <class T> struct Plain { using Type = T; };
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> struct Plain<T &> : Plain<T> {};
template <class T> struct Plain<T &&> : Plain<T> {};

// Each has name(), take() and put(). What is left undefined cannot be called with a case.
template <class T, class = void> struct Codec;
template <class T> using Of = Codec<typename Plain<T>::Type>;

template <class T> struct Integer {
    static constexpr bool is_signed = T(-1) < T(1);
    static void name() { tw_put_named(is_signed ? "int" : "uint", 8 * sizeof(T), ""); }
    static T take() { return static_cast<T>(tw_take_integer()); }
    static void put(T value) {
        if (is_signed) tw_put_signed('i', static_cast<long long>(value));
        else tw_put_unsigned(static_cast<unsigned long long>(value));
    }
};
template <> struct Codec<signed char> : Integer<signed char> {};
template <> struct Codec<unsigned char> : Integer<unsigned char> {};
template <> struct Codec<short> : Integer<short> {};
template <> struct Codec<unsigned short> : Integer<unsigned short> {};
template <> struct Codec<int> : Integer<int> {};
template <> struct Codec<unsigned> : Integer<unsigned> {};
template <> struct Codec<long> : Integer<long> {};
template <> struct Codec<unsigned long> : Integer<unsigned long> {};
template <> struct Codec<long long> : Integer<long long> {};
template <> struct Codec<unsigned long long> : Integer<unsigned long long> {};

template <class T> struct Float {
    static void name() { tw_put_text(sizeof(T) == 4 ? "float32" : "float64"); }
    static T take() { return static_cast<T>(tw_take_float()); }
    static void put(T value) { tw_put_float(static_cast<double>(value)); }
};
template <> struct Codec<float> : Float<float> {};
template <> struct Codec<double> : Float<double> {};
template <> struct Codec<long double> : Float<long double> {};

template <> struct Codec<void> {
    static void name() { tw_put_text("void"); }
};

template <> struct Codec<bool> {
    static void name() { tw_put_text("bool"); }
    static bool take() { return tw_take_integer() != 0; }
    static void put(bool value) { tw_put_signed('b', value); }
};

template <> struct Codec<char *> {
    static void name() { tw_put_text("cstring"); }
    static char *take() {
        unsigned long length;
        return tw_take_string(&length);
    }
    static void put(const char *text) {
        if (text) tw_put_string('s', text, __builtin_strlen(text));
        else tw_put_string('x', "NULL", 4);
    }
};
template <> struct Codec<const char *> : Codec<char *> {};

template <> struct Codec<char> {
    static void name() { tw_put_text("char8"); }
    static char take() { return *Codec<char *>::take(); }
    static void put(char value) { tw_put_string('s', &value, 1); }
};

// A pointer to a node. The generated code has a tw_node_of for each type of them.
template <class T> struct Codec<T *, When<decltype(tw_node_of(some<T *>()))>> {
    static void name() { tw_put_text("node"); }
    static T *take() { return static_cast<T *>(tw_take_node(tw_node_of(static_cast<T *>(nullptr)))); }
    static void put(T *node) { tw_put_node(tw_node_of(node), node); }
};

// string and string_view
template <class T> struct Codec<T, When<typename T::traits_type>> {
    static void name() { tw_put_text("string"); }
    static T take() {
        unsigned long length;
        const char *bytes = tw_take_string(&length);
        return T(bytes, length);
    }
    static void put(const T &text) { tw_put_string('s', text.data(), text.size()); }
};

template <class T> struct Items {
    using Item = Of<typename T::value_type>;
    static void put(const T &items) {
        tw_put_signed('l', static_cast<long long>(items.size()));
        for (const auto &item : items) Item::put(item);
    }
};

template <class T, class = void> struct IsText { static constexpr bool value = false; };
template <class T> struct IsText<T, When<typename T::traits_type>> { static constexpr bool value = true; };

// vector, deque and list
template <class T>
struct Codec<T, When<decltype(some<T>().pop_back()), typename Only<!IsText<T>::value>::Type>> : Items<T> {
    static void name() {
        Items<T>::Item::name();
        tw_put_text("[]");
    }
    static T take() {
        T items(static_cast<typename T::size_type>(tw_take_integer()));
        for (auto &&item : items) item = Items<T>::Item::take();
        return items;
    }
};

// array
template <template <class, decltype(sizeof 0)> class Array, class Item, decltype(sizeof 0) length>
struct Codec<Array<Item, length>, When<decltype(&Array<Item, length>::fill)>> : Items<Array<Item, length>> {
    static void name() {
        Of<Item>::name();
        tw_put_named("[", length, "]");
    }
    static Array<Item, length> take() {
        Array<Item, length> items{};
        tw_take_integer();
        for (auto &item : items) item = Of<Item>::take();
        return items;
    }
};

// A pair of one type.
template <template <class, class> class Pair, class Item>
struct Codec<Pair<Item, Item>, When<typename Pair<Item, Item>::first_type>> {
    static void name() {
        Of<Item>::name();
        tw_put_text("[2]");
    }
    static Pair<Item, Item> take() {
        tw_take_integer();
        return {Of<Item>::take(), Of<Item>::take()};
    }
    static void put(const Pair<Item, Item> &pair) {
        tw_put_signed('l', 2);
        Of<Item>::put(pair.first);
        Of<Item>::put(pair.second);
    }
};

// optional
template <class T> struct Codec<T, When<decltype(some<T>().has_value())>> {
    using Inner = Of<typename T::value_type>;
    static void name() {
        Inner::name();
        tw_put_text("?");
    }
    static T take() {
        if (tw_next_tag() != 'n') return Inner::take();
        tw_take_integer();
        return {};
    }
    static void put(const T &value) {
        if (value) Inner::put(*value);
        else tw_put_signed('n', 0);
    }
};

template <class Class, class Method> struct Bound {
    Class *object;
    Method method;
};

// A parameter that is taken by value is freed at the end of the call's statement. The clock stops
// within that statement, since giving memory back to the system can take longer than the function.
template <class Result> struct Timed {
    template <class T> static void stop(const T &result) {
        tw_stop_clock();
        Of<Result>::put(result);
    }
    template <class Function, class... Arguments> static void call(Function *function, Arguments &&...arguments) {
        stop(function(static_cast<Arguments &&>(arguments)...));
    }
    template <class Class, class Method, class... Arguments>
    static void call(Bound<Class, Method> bound, Arguments &&...arguments) {
        stop((bound.object->*bound.method)(static_cast<Arguments &&>(arguments)...));
    }
};
template <> struct Timed<void> {
    static void stop() {
        tw_stop_clock();
        tw_put_signed('n', 0);
    }
    template <class Function, class... Arguments> static void call(Function *function, Arguments &&...arguments) {
        function(static_cast<Arguments &&>(arguments)...), stop();
    }
    template <class Class, class Method, class... Arguments>
    static void call(Bound<Class, Method> bound, Arguments &&...arguments) {
        (bound.object->*bound.method)(static_cast<Arguments &&>(arguments)...), stop();
    }
};

// It is a constructor because braces make sure that arguments are taken from left to right.
template <class Result, class... Parameters> struct Call {
    template <class Function>
    Call(Function function, bool sends_back, typename Plain<Parameters>::Type... arguments) {
        tw_start_clock();
        Timed<Result>::call(function, static_cast<Parameters &&>(arguments)...);
        if (!sends_back) return;
        tw_put_signed('l', sizeof...(Parameters));
        const int each[] = {0, (Of<Parameters>::put(arguments), 0)...};
        (void)each;
    }
};

template <class Result, class... Parameters> struct Signature {
    static void describe() {
        Of<Result>::name();
        const int each[] = {0, (tw_put_text("\n"), Of<Parameters>::name(), 0)...};
        (void)each;
        tw_put_text("\n\n");
    }
    static void call(Result (*function)(Parameters...), bool sends_back) {
        Call<Result, Parameters...>{function, sends_back, Of<Parameters>::take()...};
    }
    template <class Class, class Method> static void call(Method Class::*method, bool sends_back) {
        Bound<Class, Method Class::*> bound{TW_RECEIVER, method};
        Call<Result, Parameters...>{bound, sends_back, Of<Parameters>::take()...};
    }
};

template <class Result, class... Parameters> Signature<Result, Parameters...> deduce(Result (*)(Parameters...));
template <class Result, class Class, class... Parameters>
Signature<Result, Parameters...> deduce(Result (Class::*)(Parameters...));
template <class Result, class Class, class... Parameters>
Signature<Result, Parameters...> deduce(Result (Class::*)(Parameters...) const);

}  // namespace thumbwar

#define TW_DESCRIBE(entry) decltype(thumbwar::deduce(entry))::describe();
#define TW_CALL(entry) \
    if (tw_index-- == 0) return decltype(thumbwar::deduce(entry))::call(entry, tw_sends_back);

void tw_describe() { TW_ENTRIES(TW_DESCRIBE) }
void tw_call(unsigned long tw_index, char tw_sends_back) { TW_ENTRIES(TW_CALL) }
