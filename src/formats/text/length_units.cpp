#include "formats/text/length_units.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/spelling.hpp"

namespace berm {
namespace {

struct UnitSpellings {
  double metres;
  /// Each has a space on either side, and may also be written with an "s" at its end.
  std::string_view words;
};

constexpr std::array<UnitSpellings, 18> unit_spellings{
    {{1, " m meter metre metro mètre masl mamsl м 米 "},
     {1e-6, " µm μm um micron micrometer micrometre "},
     {0.001, " mm millimeter millimetre мм 毫米 "},
     {0.01, " cm centimeter centimetre "},
     {0.1, " dm decimeter decimetre "},
     {10, " dam decameter decametre "},
     {100, " hm hectometer hectometre "},
     {1000, " km kilometer kilometre "},
     {0.0254, " inch inche "},
     {international_foot, " ft foot feet ift "},
     {survey_foot, " usft ftus sft usfeet usfoot ussurveyfoot ussurveyfeet "},
     {0.9144, " yd yard "},
     {1.8288, " fathom ftm "},
     {0.201168, " link "},
     {20.1168, " chain "},
     {201.168, " furlong "},
     {1609.344, " mi mile "},
     {1852, " nmi nautical "}}};

std::vector<std::string> unit_words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char letter : lowercase(text)) {
    if ((letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::optional<double> metres_in_word(const std::string& word) {
  const std::string singular =
      word.size() > 2 && word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
  for (const auto& [metres, words] : unit_spellings) {
    for (const std::string& form : {word, singular}) {
      if (words.find(' ' + form + ' ') != std::string_view::npos) return metres;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<LengthUnit> length_unit_in(std::string_view words) {
  const std::vector<std::string> all = unit_words_of(words);
  const auto has = [&](std::string_view word) { return std::ranges::count(all, word) > 0; };
  // Beside any other word, "in" is no unit.
  if (all.size() == 1 && has("in")) return LengthUnit{0.0254};
  for (const std::string& word : all) {
    const std::optional<double> metres = metres_in_word(word);
    if (!metres) continue;
    if (*metres != international_foot) return LengthUnit{*metres};
    if (has("us") || has("survey")) return LengthUnit{survey_foot};
    return LengthUnit{*metres, !has("ift") && !has("int") && !has("intl") && !has("international")};
  }
  return std::nullopt;
}

}  // namespace berm
