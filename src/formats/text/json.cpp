#include "formats/text/json.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/utf8.hpp"
#include "formats/text/unicode.hpp"

namespace berm {
namespace {

constexpr std::size_t max_depth = 32;

/// A first pass that builds nothing, and finds what is wrong and where.
class Proofreader final : public nlohmann::json_sax<Json> {
 public:
  explicit Proofreader(std::string_view text) : text_(text) {}

  const Error& error() const { return error_; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (keys_.back().insert(name).second) return true;
    error_ = fail("the key {} occurs twice in one object; keep one", quote(name));
    return false;
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const Json::exception& exception) override {
    const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    error_ = fail("line {}, column {}: {}", std::ranges::count(before, '\n') + 1, column,
                  cause(before.size(), token, exception));
    return false;
  }

 private:
  bool enter() {
    keys_.emplace_back();
    if (keys_.size() > max_depth)
      error_ = fail(ErrorCode::limit, "brackets are nested more than {} deep", max_depth);
    return keys_.size() <= max_depth;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string cause(std::size_t at, const std::string& token,
                    const Json::exception& exception) const {
    if (at >= text_.size())
      return "the JSON ends too soon; is the file cut short, or a bracket missing?";
    constexpr int number_overflow = 406;
    if (exception.id == number_overflow)
      return fmt::format("{} is too large; give a finite number", quote(token));
    const std::string nearby = lowercase(text_.substr(at - std::min<std::size_t>(at, 1), 4));
    if (nearby.find("nan") != std::string::npos || nearby.find("inf") != std::string::npos) {
      return "NaN and infinity are refused; give a finite number";
    }
    const std::size_t previous =
        at == 0 ? std::string_view::npos : text_.find_last_not_of(" \t\n", at - 1);
    if (previous != std::string_view::npos && text_[previous] == ',' &&
        (text_[at] == ']' || text_[at] == '}')) {
      return "JSON allows no comma before a closing bracket; take it out";
    }
    std::string_view detail = exception.what();
    if (!is_utf8(text_.substr(0, text_.find('\n', at)),
                 [](std::uint32_t /*code*/) { return true; }))
      return "the file is not in UTF-8, as JSON must be; save it as UTF-8";
    detail.remove_prefix(std::min(detail.find(" - ") + 3, detail.size()));
    return fmt::format("this is not JSON: {}, at {}", detail.substr(0, detail.find("; last read")),
                       quote(text_.substr(at, text_.find('\n', at) - at)));
  }

  std::string_view text_;
  std::vector<std::set<std::string>> keys_;
  Error error_;
};

bool is_list_of_numbers(const Json& json, std::size_t size) {
  return json.is_array() && json.size() == size &&
         std::ranges::all_of(json, [](const Json& item) { return item.is_number(); });
}

}  // namespace

Result<Json> parse_json(std::string_view bytes) {
  const Result<std::string> text = plain_text(bytes);
  BERM_TRY(text);
  if (text->find_first_not_of(" \t\n") == std::string::npos)
    return fail("is empty; it must hold JSON");
  Proofreader proofreader(*text);
  constexpr bool with_comments = true;
  if (!Json::sax_parse(*text, &proofreader, Json::input_format_t::json, true, with_comments))
    return proofreader.error();
  return Json::parse(*text, nullptr, false, with_comments);
}

Error must_be(const Json& json, std::string_view what) {
  constexpr std::size_t longest = 48;
  const std::string shown = json.dump(-1, ' ', true);
  return fail("is {}{}; it must be {}", shown.substr(0, longest),
              shown.size() > longest ? "..." : "", what);
}

Result<void> convert(const Json& json, double& value) {
  if (!json.is_number()) return must_be(json, "a number");
  value = json.get<double>();
  return {};
}

Result<void> convert(const Json& json, int& value) {
  const double number = json.is_number() ? json.get<double>() : 0.5;
  if (number != std::floor(number) || std::abs(number) > 2e9)
    return must_be(json, "a whole number, and not a huge one");
  value = static_cast<int>(number);
  return {};
}

Result<void> convert(const Json& json, std::string& value) {
  if (!json.is_string()) return must_be(json, "text in quotes");
  value = json.get<std::string>();
  return {};
}

Result<void> convert(const Json& json, std::array<double, 2>& value) {
  if (!is_list_of_numbers(json, 2)) return must_be(json, "two numbers in [ ]");
  value = {json[0].get<double>(), json[1].get<double>()};
  return {};
}

Result<void> convert(const Json& json, bool& value) {
  if (!json.is_boolean()) return must_be(json, "true or false");
  value = json.get<bool>();
  return {};
}

Result<void> convert(const Json& json, std::uint64_t& value) {
  if (!json.is_number_unsigned()) return must_be(json, "a whole number, 0 or more");
  value = json.get<std::uint64_t>();
  return {};
}

Result<void> convert(const Json& json, Vec2& value) {
  if (!is_list_of_numbers(json, 2)) return must_be(json, "two numbers: [x, y]");
  value = {json[0].get<double>(), json[1].get<double>()};
  return {};
}

Result<std::size_t> read_name(const Json& json, std::string_view key,
                              std::span<const std::string_view> names) {
  if (!json.is_string()) return fail("\"{}\" {}", key, must_be(json, "text in quotes").message);
  const auto& name = json.get_ref<const std::string&>();
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size())
    return fail("unknown {} {}; {}", key, quote(name), suggest(name, names, names.size()));
  return index;
}

const Json* Fields::find(std::string_view key) {
  if (std::ranges::find(known_, key) == known_.end()) known_.push_back(key);
  const auto found = object_.find(key);
  return found != object_.end() ? &*found : nullptr;
}

Result<std::size_t> Fields::choice(std::string_view key, std::span<const std::string_view> names) {
  const Json* json = find(key);
  if (json == nullptr) return fail("\"{}\" is missing; {}", key, suggest("", names, names.size()));
  return read_name(*json, key, names);
}

void Fields::refuse(const Error& error) {
  if (status_) status_ = error;
}

Result<void> Fields::finish() const {
  for (const auto& item : object_.items()) {
    const std::string& key = item.key();
    if (key == "$schema" || std::ranges::find(known_, key) != known_.end()) continue;
    return fail("unknown key {}; {}", quote(key), suggest(key, known_, known_.size()));
  }
  return status_;
}

}  // namespace berm
