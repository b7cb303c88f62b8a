// Compiles the text of an expression, such as "needs.food < 0 and world.hour > 8", into the postfix steps of an
// `Expression`. It runs at load, in one pass that parses, checks types and emits steps. The types are numbers,
// conditions, durations and words; a word such as 'rain' compiles to its index among the values that a name can have.
// The first mistake throws a `TextError` that says how to mend it.

#include "expr/compiler.hpp"

#include "core/limits.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "core/time_text.hpp"

#include <array>

namespace populace::inline expr {
namespace {

const char* describe(Type type) {
    switch (type) {
    case Type::number: return "a number";
    case Type::condition: return "a condition";
    case Type::duration: return "a duration";
    default: return "a word";
    }
}

/// Describes the part of the expression that has just been compiled. A quoted word has no value until `match_words`
/// learns which name it is compared with.
struct Operand {
    Type type = Type::number;
    Vocabulary::Words words{}; ///< For a name whose value is a word: the words that it can be.
    std::string_view quoted{}; ///< For a quoted word: its text.
    std::size_t step = 0;      ///< For a quoted word: the step that is to hold its value.
};

struct Symbol {
    std::string_view text;
    Op op;
};

struct Function {
    std::string_view name;
    Op op;
    std::size_t operands;
};

constexpr std::array<Function, 7> functions{{{"abs", Op::abs, 1},
                                             {"floor", Op::floor, 1},
                                             {"wave", Op::wave, 1},
                                             {"min", Op::min, 2},
                                             {"max", Op::max, 2},
                                             {"clamp", Op::clamp, 3},
                                             {"if", Op::choose, 3}}};

/// Lets an expression that reads no names be evaluated while it is compiled.
class NoFacts : public Facts {
    double read(Fact /*fact*/) const override { return 0; }
};

/// A recursive descent parser, with one function for each level of precedence. From the loosest, they are
/// `alternatives`, `conjunction`, `negation`, `comparison`, `sum`, `product`, `signed_value` and `value`.
class Compiler {
public:
    Compiler(std::string_view text, const Vocabulary& vocabulary, const Usage& usage)
        : text_(text), vocabulary_(vocabulary), usage_(usage) {}

    Expression run() {
        if (text_.size() > limits::expression_bytes) {
            fail(cat("it is longer than ", limits::expression_bytes, " characters; simplify it"));
        }
        const Operand result = alternatives();
        if (skip_spaces(); at_ < text_.size()) {
            fail_at_unexpected();
        }
        // A condition will do where a number is wanted.
        if (usage_.type != Type::number || result.type != Type::condition) {
            require(result, usage_.type);
        }
        // An expression that reads no names is folded to a constant.
        if (out_.reads == 0) {
            out_ = Expression(out_.value(NoFacts{}));
        }
        out_.link_shortcuts();
        out_.text = trim(text_);
        return std::move(out_);
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { throw TextError{cat("in ", in_quotes(text_), ": ", cause)}; }

    [[noreturn]] void fail_at_unexpected() const {
        switch (text_[at_]) {
        case '=': fail("compare with == rather than =");
        case '&': fail("write 'and' rather than &&");
        case '|': fail("write 'or' rather than ||");
        case '!': fail("write 'not' rather than !");
        case ':': fail("write a time of day in hours, as in world.hour > 18.5");
        case '<':
        case '>': fail("compare two things at a time, as in x > 8 and x < 12");
        case ',': fail("unexpected comma; decimals take a point, as in 0.5");
        default: fail(cat("unexpected ", in_quotes(text_.substr(at_)), "; remove it or add what is missing"));
        }
    }

    void require(const Operand& operand, Type type) const {
        if (operand.type != type) {
            const char* mend = type == Type::condition ? "; compare it with something, as in x > 0" : "";
            fail(cat("expected ", describe(type), " but found ", describe(operand.type),
                     type == Type::duration ? "; give it a unit, as in 20min" : mend));
        }
    }

    /// Returns the type that an operand has in arithmetic, and fails for a word. A condition counts as the number 1 or
    /// 0.
    Type quantity(const Operand& operand) const {
        if (operand.type == Type::word) {
            fail("a word can only be compared, with ==, != or in");
        }
        return operand.type == Type::duration ? Type::duration : Type::number;
    }

    /// Fails unless both operands are durations or both are numbers, and returns that type.
    Type alike(const Operand& a, const Operand& b) const {
        if (quantity(a) != quantity(b)) {
            fail("a duration cannot be mixed with a plain number here; give the number a unit, as in 20min");
        }
        return quantity(a);
    }

    void skip_spaces() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

    /// Consumes the token and returns true if it comes next. A keyword must end there, so "or" does not match "order".
    bool take(std::string_view token) {
        skip_spaces();
        const std::size_t end = at_ + token.size();
        if (!text_.substr(at_).starts_with(token) ||
            (is_letter(token.back()) && end < text_.size() && is_word(text_[end]))) {
            return false;
        }
        at_ = end;
        return true;
    }

    /// Consumes and returns the first of the symbols that comes next, or returns null.
    const Symbol* take_any(std::span<const Symbol> symbols) {
        for (const Symbol& symbol : symbols) {
            if (take(symbol.text)) {
                return &symbol;
            }
        }
        return nullptr;
    }

    std::string_view take_while(bool (*belongs)(char)) {
        const std::size_t first = at_;
        while (at_ < text_.size() && belongs(text_[at_])) {
            ++at_;
        }
        return text_.substr(first, at_ - first);
    }

    void check_depth(std::size_t depth) const {
        if (depth > limits::expression_depth) {
            fail(cat("it nests deeper than ", limits::expression_depth, " levels; simplify it"));
        }
    }

    /// Appends a step that pops `operands` values and pushes one. It fails if the evaluator's stack would overflow.
    void emit(Expression::Step step, std::size_t operands) {
        out_.steps.push_back(step);
        stack_ = stack_ + 1 - operands;
        check_depth(stack_);
    }
    void emit(Op op, std::size_t operands) { emit({op, {}, 0}, operands); }

    /// Parses a nested part with `rule`. All recursion goes through here, so that its depth is bounded.
    Operand nest(Operand (Compiler::*rule)()) {
        check_depth(++nesting_);
        Operand result = (this->*rule)();
        --nesting_;
        return result;
    }

    /// Parses one or more of `part`, joined by the keyword `word`.
    Operand logical(std::string_view word, Op op, Operand (Compiler::*part)()) {
        Operand left = (this->*part)();
        while (take(word)) {
            require(left, Type::condition);
            require((this->*part)(), Type::condition);
            emit(op, 2);
        }
        return left;
    }
    Operand alternatives() { return logical("or", Op::either, &Compiler::conjunction); }
    Operand conjunction() { return logical("and", Op::both, &Compiler::negation); }

    Operand negation() {
        if (!take("not")) {
            return comparison();
        }
        require(nest(&Compiler::negation), Type::condition);
        emit(Op::invert, 1);
        return {Type::condition};
    }

    /// Checks a comparison of words, as in `world.weather == 'rain'`, and gives the quoted word its index as a value.
    /// Two names may be compared only if they share one list of words.
    void match_words(const Operand& a, const Operand& b) {
        const Operand& named = a.words ? a : b;
        const Operand& other = a.words ? b : a;
        if (a.type != b.type || !named.words || (other.words && other.words != named.words)) {
            fail("these cannot be compared; compare a name with a word in quotes, as in world.weather == 'rain'");
        }
        if (!other.words) {
            const auto position = find_name(other.quoted, *named.words);
            if (!position) {
                fail(cat("it can never be ", in_quotes(other.quoted), suggest(other.quoted, *named.words)));
            }
            out_.steps[other.step].value = static_cast<double>(*position);
        }
    }

    /// Compiles the list of `x in [a, b]` as `x == a or x == b`. The steps of `x` are those from `first` on.
    void membership(Operand left, std::size_t first) {
        const std::vector<Expression::Step> steps(out_.steps.begin() + static_cast<std::ptrdiff_t>(first),
                                                  out_.steps.end());
        const bool is_square = take("[");
        if (!is_square && !take("(")) {
            fail("'in' takes a list, as in world.season in ['spring', 'summer']");
        }
        const std::string_view end = is_square ? "]" : ")";
        for (bool is_first = true; is_first || (take(",") && !trim(text_.substr(at_)).starts_with(end));
             is_first = false) {
            if (!is_first) {
                left.step = out_.steps.size();
                // The steps ran with one value less on the stack, so they are emitted again to check its depth.
                for (const Expression::Step& step : steps) {
                    emit(step, operands_of(step.op));
                }
            }
            const Operand item = nest(&Compiler::sum);
            if (left.type == Type::word || item.type == Type::word) {
                match_words(left, item);
            } else {
                alike(left, item);
            }
            emit(Op::equal, 2);
            if (!is_first) {
                emit(Op::either, 2);
            }
            if (out_.steps.size() > 2 * limits::expression_bytes) {
                fail("its lists are too long; simplify it");
            }
        }
        if (!take(end)) {
            fail(cat("a list is not closed; put commas between its values, and end it with ", end));
        }
    }

    /// Consumes `not in` and returns true if it comes next.
    bool take_not_in() {
        const std::size_t before = at_;
        const bool is_there = take("not") && take("in");
        if (!is_there) {
            at_ = before;
        }
        return is_there;
    }

    Operand comparison() {
        static constexpr std::array<Symbol, 6> symbols{{{"==", Op::equal},
                                                        {"!=", Op::unequal},
                                                        {"<=", Op::at_most},
                                                        {">=", Op::at_least},
                                                        {"<", Op::less},
                                                        {">", Op::greater}}};
        const std::size_t first = out_.steps.size();
        Operand left = sum();
        if (const bool is_negated = take_not_in(); is_negated || take("in")) {
            membership(left, first);
            if (is_negated) {
                emit(Op::invert, 1);
            }
            return {Type::condition};
        }
        const Symbol* symbol = take_any(symbols);
        if (symbol == nullptr) {
            return left;
        }
        const Operand right = sum();
        const bool equality = symbol->op == Op::equal || symbol->op == Op::unequal;
        if (equality && (left.type == Type::word || right.type == Type::word)) {
            match_words(left, right);
        } else {
            alike(left, right);
        }
        emit(symbol->op, 2);
        return {Type::condition};
    }

    Operand sum() {
        static constexpr std::array<Symbol, 2> symbols{{{"+", Op::add}, {"-", Op::subtract}}};
        Operand left = product();
        while (const Symbol* symbol = take_any(symbols)) {
            left = {alike(left, product())};
            emit(symbol->op, 2);
        }
        return left;
    }

    Operand product() {
        static constexpr std::array<Symbol, 3> symbols{{{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::modulo}}};
        Operand left = signed_value();
        while (const Symbol* symbol = take_any(symbols)) {
            const Operand right = signed_value();
            // Count the powers of time. A duration divided by a duration is a number, and their product is refused.
            const int left_power = quantity(left) == Type::duration ? 1 : 0;
            const int right_power = quantity(right) == Type::duration ? 1 : 0;
            const int power = left_power + (symbol->op == Op::multiply ? right_power : -right_power);
            if (symbol->op == Op::modulo) {
                left = {alike(left, right)};
            } else if (power == 0 || power == 1) {
                left = {power == 1 ? Type::duration : Type::number};
            } else {
                fail("multiply or divide a duration by a plain number");
            }
            emit(symbol->op, 2);
        }
        return left;
    }

    Operand signed_value() {
        if (!take("-")) {
            take("+");
            return value();
        }
        const Type type = quantity(nest(&Compiler::signed_value));
        emit(Op::negate, 1);
        return {type};
    }

    void close_bracket() {
        if (!take(")")) {
            fail("a bracket is not closed; add )");
        }
    }

    Operand value() {
        if (take("(")) {
            Operand inner = nest(&Compiler::alternatives);
            close_bracket();
            return inner;
        }
        if (at_ == text_.size()) {
            fail("it ends too early; add a number or a name");
        }
        const char first = text_[at_];
        if (first == '\'' || first == '"') {
            return quoted_word(first);
        }
        if (is_digit(first) || first == '.') {
            return number();
        }
        const std::string_view word = take_while([](char c) { return is_word(c) || c == '.'; });
        if (word.empty()) {
            fail_at_unexpected();
        }
        if (word == "true" || word == "false") {
            emit({Op::constant, {}, word == "true" ? 1.0 : 0.0}, 0);
            return {Type::condition};
        }
        return take("(") ? call(word) : name(word);
    }

    Operand quoted_word(char quote) {
        const std::size_t end = text_.find(quote, at_ + 1);
        if (end == std::string_view::npos) {
            fail("a quote is not closed; add it");
        }
        Operand word{Type::word, nullptr, text_.substr(at_ + 1, end - at_ - 1), out_.steps.size()};
        at_ = end + 1;
        emit(Op::constant, 0);
        return word;
    }

    Operand number() {
        const std::size_t first = at_;
        double value = 0;
        const std::size_t length = read_number(text_.substr(at_), value);
        if (length == 0) {
            fail("a number is malformed or too large; write it like 0.5");
        }
        at_ += length;
        const bool has_unit = !take_while([](char c) { return is_word(c) || c == '.'; }).empty();
        emit({Op::constant, {}, has_unit ? parse_duration(text_.substr(first, at_ - first)).seconds : value}, 0);
        return {has_unit ? Type::duration : Type::number};
    }

    Operand name(std::string_view word) {
        for (const Vocabulary::Subjects& subjects : vocabulary_.subjects) {
            if (word.starts_with(subjects.prefix)) {
                return name_with_subject(word, subjects);
            }
        }
        const auto found = vocabulary_.names.find(word);
        if (found == vocabulary_.names.end()) {
            fail(cat("unknown name ", in_quotes(word), suggest_name(word)));
        }
        return read(word, found->second, found->second.fact.source);
    }

    /// Compiles a name about one person or place. For example, `places.mill.open` is `place.open` with the mill as its
    /// subject.
    Operand name_with_subject(std::string_view word, const Vocabulary::Subjects& subjects) {
        const std::string_view rest = word.substr(subjects.prefix.size());
        const std::string_view key = rest.substr(0, rest.find('.'));
        const auto subject = std::ranges::lower_bound(subjects.names, key);
        if (subject == subjects.names.end() || *subject != key) {
            fail(cat("there is no ", in_quotes(key), " among the ",
                     subjects.prefix.substr(0, subjects.prefix.size() - 1), suggest(key, subjects.names)));
        }
        const auto found = vocabulary_.names.find(cat(subjects.scope, rest.substr(key.size())));
        if (found == vocabulary_.names.end()) {
            fail(cat("unknown name ", in_quotes(word), "; after ", subjects.prefix, key, " put what may follow ",
                     subjects.scope, ", such as .items.NAME or .vars.NAME"));
        }
        Vocabulary::Name known = found->second;
        known.fact.subject = static_cast<std::uint32_t>(subject - subjects.names.begin()) + 1;
        vocabulary_.subjects_read = true;
        return read(word, known, subjects.source);
    }

    /// Emits a step that reads a name, and fails if this key of the world file may not read from `source`.
    Operand read(std::string_view word, const Vocabulary::Name& known, std::uint8_t source) {
        vocabulary_.aspects_read |= std::uint64_t{1} << known.fact.aspect;
        vocabulary_.names_read.try_emplace(std::string(word), known);
        if ((usage_.sources & (1U << source)) == 0) {
            fail(cat(word, " cannot be read here: ", usage_.reason));
        }
        out_.reads |= 1U << source;
        emit({Op::read, known.fact, 0}, 0);
        return {known.type, known.words};
    }

    /// Returns a hint for an unknown name. It tries a missing prefix (`hour` for `world.hour`), then missing quotes
    /// (`rain` for `'rain'`), and then a misspelling.
    std::string suggest_name(std::string_view word) const {
        std::vector<std::string> all;
        std::string_view scoped;
        for (const auto& [known, name] : vocabulary_.names) {
            if (known.ends_with(cat(".", word)) && (scoped.empty() || known.size() < scoped.size())) {
                scoped = known;
            }
        }
        if (!scoped.empty()) {
            return cat("; did you mean ", in_quotes(scoped), "?");
        }
        for (const auto& [known, name] : vocabulary_.names) {
            if (name.words && position_of(word, *name.words)) {
                return cat("; put a word in quotes: '", word, "'");
            }
            all.push_back(known);
        }
        return suggest(word, all);
    }

    /// Compiles a function call, whose opening bracket has been consumed.
    Operand call(std::string_view word) {
        const auto function = std::find_if(functions.begin(), functions.end(),
                                           [word](const Function& known) { return known.name == word; });
        if (function == functions.end()) {
            fail(cat("unknown function ", in_quotes(word), "; use abs, floor, wave, min, max, clamp or if"));
        }
        std::vector<Operand> operands{nest(&Compiler::alternatives)};
        while (take(",")) {
            operands.push_back(nest(&Compiler::alternatives));
        }
        close_bracket();
        if (operands.size() != function->operands) {
            fail(cat(word, " takes ", function->operands, " values, not ", operands.size()));
        }
        emit(function->op, operands.size());
        if (function->op == Op::choose) {
            require(operands[0], Type::condition);
            const bool conditions = operands[1].type == Type::condition && operands[2].type == Type::condition;
            return {conditions ? Type::condition : alike(operands[1], operands[2])};
        }
        for (const Operand& operand : operands) {
            alike(function->op == Op::wave ? Operand{} : operands.front(), operand);
        }
        return {quantity(operands.front())};
    }

    std::string_view text_;
    const Vocabulary& vocabulary_;
    const Usage& usage_;
    Expression out_;
    std::size_t at_ = 0;    ///< The position of the next character in `text_`.
    std::size_t stack_ = 0; ///< How many values the steps so far leave on the evaluator's stack.
    std::size_t nesting_ = 0;
};

} // namespace

Expression compile(std::string_view text, const Vocabulary& vocabulary, const Usage& usage) {
    // Text pasted from a document may have non-breaking whitespace (U+00A0), whose bytes would pass for letters.
    std::string plain(text);
    for (std::size_t at = plain.find("\u00a0"); at != std::string::npos; at = plain.find("\u00a0", at)) {
        plain[at] = plain[at + 1] = ' ';
    }
    return Compiler(plain, vocabulary, usage).run();
}

} // namespace populace::inline expr
