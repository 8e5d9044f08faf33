#include <algorithm>

#include <berm/text.hpp>

#include "formats/text/edits/operations.hpp"

namespace berm {
namespace {

Result<Edit> read_edit(const Json& json, std::size_t number, const EditSources& sources) {
  if (!json.is_object()) {
    return fail("edit {} {}", number,
                must_be(json, R"(an object such as {"op": "corridor", ...})").message);
  }
  const std::span<const Operation> operations = edit_operations();
  std::vector<std::string_view> names(operations.size());
  std::ranges::transform(operations, names.begin(), &Operation::op);
  Fields fields(json);
  const Result<std::size_t> index = fields.choice("op", names);
  if (!index) return within(fmt::format("edit {}", number), index.error());

  Edit edit;
  EditKeys keys = EditKeys::reading(fields, &sources);
  operations[*index].declare(keys, edit);
  const Result<void> read = fields.finish();
  if (read) return edit;
  const auto name = json.find("name");
  const std::string named =
      name != json.end() && name->is_string() ? " " + quote(name->get<std::string>()) : "";
  return within(fmt::format("edit {} ({}{})", number, names[*index], named), read.error());
}

}  // namespace

Result<std::vector<Edit>> parse_edits_with(const FileReaders& readers, std::string_view json,
                                           const EditFileSettings& settings) {
  const Result<Json> document = parse_json(json);
  BERM_TRY(document);
  std::vector<Edit> edits;
  for (const Json& item : document->is_array()
                              ? std::span(document->get_ref<const Json::array_t&>())
                              : std::span(&*document, 1)) {
    Result<Edit> edit = read_edit(item, edits.size() + 1, {settings, readers});
    BERM_TRY(edit);
    edits.push_back(std::move(*edit));
  }
  return edits;
}

Result<std::string> format_edit(const Edit& edit) {
  for (const Operation& operation : edit_operations()) {
    if (!operation.writes(edit)) continue;
    EditKeys keys = EditKeys::writing();
    Edit copy = edit;
    operation.declare(keys, copy);
    if (!keys.status()) return within(operation.op, keys.status().error());
    OrderedJson json{{"op", operation.op}};
    json.update(keys.take());
    return json.dump();
  }
  return fail("it holds arrays of values, and an edit file has no \"op\" for it");
}

}  // namespace berm
