#include <berm/text.hpp>

#include "formats/text/operations.hpp"

namespace berm {
namespace {

Edit read_sea(Fields& fields, const EditFileSettings& /*settings*/) {
  Sea sea;
  fields.required("level", sea.level);
  return sea;
}

Edit read_lake(Fields& fields, const EditFileSettings& /*settings*/) {
  Lake lake;
  fields.required("name", lake.name);
  fields.required("polygon", lake.polygon);
  fields.required("level", lake.level);
  return lake;
}

Edit read_remove_lake(Fields& fields, const EditFileSettings& /*settings*/) {
  RemoveLake remove;
  fields.required("name", remove.name);
  return remove;
}

std::vector<Operation> all_operations() {
  std::vector<Operation> operations;
  constexpr std::array<Operation, 3> water{
      {{"sea", read_sea}, {"lake", read_lake}, {"remove_lake", read_remove_lake}}};
  for (const std::span<const Operation> more : {earthwork_operations(),
                                                sculpting_operations(),
                                                instance_operations(),
                                                block_operations(),
                                                {water}})
    std::ranges::copy(more, std::back_inserter(operations));
  return operations;
}

Result<Edit> read_edit(const Json& json, std::size_t number, const EditFileSettings& settings) {
  if (!json.is_object()) {
    return fail("edit {} {}", number,
                must_be(json, R"(an object such as {"op": "corridor", ...})").message);
  }
  const std::vector<Operation> operations = all_operations();
  std::vector<std::string_view> names(operations.size());
  std::ranges::transform(operations, names.begin(), &Operation::op);
  Fields fields(json);
  const Result<std::size_t> index = fields.choice("op", names);
  if (!index) return within(fmt::format("edit {}", number), index.error());

  Edit edit = operations[*index].read(fields, settings);
  const Result<void> read = fields.finish();
  if (read) return edit;
  const auto name = json.find("name");
  const std::string named =
      name != json.end() && name->is_string() ? " " + quote(name->get<std::string>()) : "";
  return within(fmt::format("edit {} ({}{})", number, names[*index], named), read.error());
}

}  // namespace

Result<std::vector<Edit>> parse_edits(std::string_view json, const EditFileSettings& settings) {
  const Result<Json> document = parse_json(json);
  BERM_TRY(document);
  std::vector<Edit> edits;
  for (const Json& item : document->is_array()
                              ? std::span(document->get_ref<const Json::array_t&>())
                              : std::span(&*document, 1)) {
    Result<Edit> edit = read_edit(item, edits.size() + 1, settings);
    BERM_TRY(edit);
    edits.push_back(std::move(*edit));
  }
  return edits;
}

}  // namespace berm
