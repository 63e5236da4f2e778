// The end of every precompiled header. It declares nothing.

// GCC leaves the templates that a precompiled header uses to be instantiated by every build, but
// for those that a constant expression calls. A quarter of them belong to the strings.
#if __cpp_lib_constexpr_string >= 201907L
static_assert(__builtin_constant_p([](auto... letters) {
    auto exercise = [](auto letter) {
        using String = std::basic_string<decltype(letter)>;
        const String model(20, letter);
        const auto *text = model.c_str();
        String a(text, 20), b(text), c(a), d(text, text + 20), e(std::move(c));
        a.reserve(50);
        a.append(b).append(text).append(1, letter).push_back(letter);
        ((a += b) += text) += letter;
        a.insert(0, text).erase(0, 1).replace(0, 1, text).resize(200);
        b = a;
        b = text;
        e = std::move(d);
        b = a.substr(1) + e;
        b.clear();
        return a.compare(b) != 0 && a.find(letter) == 0 && !(a == b) && a.begin() != a.end();
    };
    return (exercise(letters) && ...);
}('a', L'a', u8'a', u'a', U'a')) || true);
#endif
