#include "formats/text/operations.hpp"

namespace berm {
namespace {

Edit read_type(Fields& fields, const EditFileSettings& /*settings*/) {
  InstanceType type = read_instance_type(fields);
  fields.required("name", type.name);
  return type;
}

Placement read_pose(Fields& fields) {
  Placement placement;
  fields.optional("offset", placement.offset);
  fields.optional("heading", placement.heading);
  fields.optional("pitch", placement.pitch);
  fields.optional("roll", placement.roll);
  if (const Json* scale = fields.find("scale"); scale != nullptr && scale->is_array()) {
    fields.optional("scale", placement.scale);
  } else {
    fields.optional("scale", placement.scale.x);
    placement.scale.z = placement.scale.y = placement.scale.x;
  }
  return placement;
}

Result<std::vector<Placement>> placements_in(const std::filesystem::path& file,
                                             const Placement& usual,
                                             const EditFileSettings& settings) {
  const Result<std::string> text = read_text(file);
  BERM_TRY(text);
  Result<std::vector<Placement>> placements = parse_placements(
      *text, usual, settings.host.log, settings.ground ? settings.ground->crs() : "");
  if (placements && placements->empty()) placements = fail("has no rows; each needs x,y");
  return placements ? std::move(placements) : within(file.string(), placements.error());
}

Edit read_place(Fields& fields, const EditFileSettings& settings) {
  Place place;
  Placement placement = read_pose(fields);
  if (fields.find("file") == nullptr) {
    fields.required("type", place.type);
    fields.required("at", placement.at);
    place.placements = {placement};
    return place;
  }
  fields.optional("type", place.type);
  if (fields.find("at") != nullptr) fields.refuse(fail(R"(it has both "at" and "file"; give one)"));
  const std::filesystem::path file = read_path(fields, settings);
  read_file_into(place.placements, fields,
                 [&] { return placements_in(file, placement, settings); });
  if (place.type.empty() &&
      std::ranges::any_of(place.placements, &std::string::empty, &Placement::type))
    fields.refuse(fail(R"("type" is missing; give it here, or for every row in a column "type")"));
  return place;
}

Edit read_scatter(Fields& fields, const EditFileSettings& /*settings*/) {
  Scatter scatter{read_scatter_rule(fields)};
  fields.required("type", scatter.rule.type);
  scatter.area = read_area(fields);
  fields.optional("on_features", scatter.on_features);
  fields.optional("under_water", scatter.under_water);
  return scatter;
}

Edit read_erase(Fields& fields, const EditFileSettings& /*settings*/) {
  EraseById by_id;
  if (fields.find("ids") != nullptr) {
    fields.required("ids", by_id.ids);
    return by_id;
  }
  if (fields.find("id") != nullptr) {
    fields.required("id", by_id.ids.emplace_back());
    return by_id;
  }
  Erase erase{read_brush(fields)};
  fields.optional("type", erase.type);
  return erase;
}

}  // namespace

std::span<const Operation> instance_operations() {
  static constexpr std::array<Operation, 4> operations{{{"instance_type", read_type},
                                                        {"place", read_place},
                                                        {"scatter", read_scatter},
                                                        {"erase", read_erase}}};
  return operations;
}

}  // namespace berm
