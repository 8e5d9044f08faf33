#include "formats/choice.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <nlohmann/json.hpp>

#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::size_t most_choices_listed = 200;

/// Whole, and as JSON would have it.
std::string as_typed(const std::string& word) {
  const bool is_whole_number = !word.empty() && word.size() < 16 &&
                               word.find_first_not_of("0123456789") == std::string::npos &&
                               (word == "0" || !word.starts_with('0'));
  if (is_whole_number) return word;
  return nlohmann::json(word).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// The choices that each word stands for. An id goes before a name, and a name before a place.
class Vocabulary {
 public:
  explicit Vocabulary(std::span<const Choice> choices) : choices_(choices) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      for (const std::string& id : choices[i].ids) {
        if (!std::ranges::binary_search(by_id_[id], i)) by_id_[id].push_back(i);
      }
      if (!choices[i].name.empty()) by_name_[choices[i].name].push_back(i);
    }
  }

  std::vector<std::size_t> meant_by(const std::string& word) const {
    for (const auto* words : {&by_id_, &by_name_}) {
      if (const auto found = words->find(word); found != words->end()) return found->second;
    }
    const std::string digits = word.starts_with('#') ? word.substr(1) : word;
    const std::size_t place = std::strtoull(digits.c_str(), nullptr, 10) - 1;
    if (place >= choices_.size() || digits != std::to_string(place + 1)) return {};
    if (digits == word && !choices_[place].ids.empty()) return {};
    return {place};
  }

  /// Its id, its name or its number: the first that stands for it alone.
  std::string word_for(std::size_t index) const {
    const Choice& choice = choices_[index];
    for (const std::string& word :
         {choice.ids.empty() ? "" : choice.ids.front(), choice.name, std::to_string(index + 1)}) {
      const bool can_be_typed = as_typed(word).find("\uFFFD") == std::string::npos;
      if (can_be_typed && meant_by(word) == std::vector{index}) return word;
    }
    return fmt::format("#{}", index + 1);
  }

 private:
  std::span<const Choice> choices_;
  std::map<std::string, std::vector<std::size_t>> by_id_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
};

std::string entry_for(const Choice& choice, const std::string& word) {
  std::string remarks = choice.name.empty() || choice.name == word ? "" : choice.name;
  if (!remarks.empty() && !choice.detail.empty()) remarks += ", ";
  remarks += choice.detail;
  // The name of a thing may have a line break, or be in some code page.
  remarks = as_typed(remarks + " ");
  remarks = remarks.substr(1, remarks.size() - 3);
  return remarks.empty() ? as_typed(word) : fmt::format("{} ({})", as_typed(word), remarks);
}

}  // namespace

Error ask_which(std::span<const Choice> choices, const std::string& select,
                const Question& question) {
  const Vocabulary vocabulary(choices);
  std::vector<std::size_t> listed = vocabulary.meant_by(select);
  const bool is_shared = listed.size() > 1;
  if (!is_shared) {
    listed.resize(choices.size());
    std::iota(listed.begin(), listed.end(), 0);
  }
  std::ranges::stable_sort(listed, std::greater(), [&](std::size_t i) { return choices[i].rank; });
  std::string list;
  for (const std::size_t i : std::span(listed).first(std::min(listed.size(), most_choices_listed)))
    list += (list.empty() ? "" : ", ") + entry_for(choices[i], vocabulary.word_for(i));
  if (listed.size() > most_choices_listed)
    list += fmt::format(", and {} more", listed.size() - most_choices_listed);
  const std::string which =
      select.empty() ? "" : (is_shared ? " named " : ", and none is ") + as_typed(select);
  return fail(select.empty() || is_shared ? ErrorCode::bad_input : ErrorCode::not_found,
              "has {} {}{}{}; {} one of {}", listed.size(), question.thing,
              listed.size() == 1 ? "" : "s", which, question.how, list);
}

Result<std::size_t> choose(std::span<const Choice> choices, const std::string& select,
                           const Question& question) {
  if (select.empty() && choices.size() == 1) return 0;
  const std::vector<std::size_t> meant = Vocabulary(choices).meant_by(select);
  if (meant.size() == 1) return meant.front();
  return ask_which(choices, select, question);
}

}  // namespace berm
