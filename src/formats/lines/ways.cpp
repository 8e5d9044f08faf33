#include "formats/lines/ways.hpp"

#include <algorithm>

#include "base/spelling.hpp"

namespace berm {
namespace {

bool is_among(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_tagged(const Tags& tags, const char* key) { return is_yes(tags(key)); }

std::string kind_of_way(const Tags& tags) {
  if (is_tagged(tags, "highway")) {
    const bool is_path = is_among(
        tags("highway"), {"footway", "path", "steps", "cycleway", "bridleway", "pedestrian"});
    return is_path ? "path" : "road";
  }
  if (!is_tagged(tags, "railway")) return "";
  return tags("railway") == "platform" ? "path" : "railway";
}

}  // namespace

Tags with_other_tags(Tags tags) {
  const std::string others = tags("other_tags");
  return [tags = std::move(tags), others](const char* key) {
    if (std::string value = tags(key); !value.empty() || others.empty()) return value;
    const std::string start = fmt::format(R"("{}"=>")", key);
    if (others.find(start) == std::string::npos) return std::string();
    const std::size_t from = others.find(start) + start.size();
    return others.substr(from, others.find('"', from) - from);
  };
}

bool is_yes(const std::string& value) {
  return !is_among(lowercase(value), {"", "no", "n", "false", "f", "0", "0.0"});
}

bool has_any_tag(const Tags& tags, std::span<const std::string> wanted) {
  return std::ranges::any_of(wanted, [&](const std::string& tag) {
    const std::size_t equals = tag.find('=');
    const std::string value = tags(tag.substr(0, equals).c_str());
    const std::string asked = equals == std::string::npos ? "*" : tag.substr(equals + 1);
    return asked == "*" ? is_yes(value) : value == asked;
  });
}

void WayList::add(FileLine way, const Tags& tags) {
  if (way.points.size() < 2) return;
  if (std::string name = tags("name"); !name.empty()) way.name = std::move(name);
  if (std::string kind = kind_of_way(tags); !kind.empty()) way.kind = std::move(kind);
  way.is_secondary = way.kind == "path";
  if (is_tagged(tags, "highway")) way.running = Corridor::Running::road;
  if (is_tagged(tags, "tunnel") || is_tagged(tags, "bridge")) {
    way.runs.push_back({is_tagged(tags, "tunnel") ? Span::Kind::tunnel : Span::Kind::bridge, 0,
                        way.points.size() - 1});
  }
  for (const std::string& key : request.tag_keys) {
    if (std::string value = tags(key.c_str()); !value.empty()) way.tags[key] = std::move(value);
  }
  ways.push_back(std::move(way));
}

void keep_roads_and_rails(std::vector<FileLine>& ways) {
  const auto is_other = [](const FileLine& way) {
    return way.kind.empty() && !way.tags.contains("waterway");
  };
  if (!std::ranges::all_of(ways, is_other)) std::erase_if(ways, is_other);
}

const Json& member(const Json& object, const char* key) {
  static const Json nothing;
  return object.is_object() && object.contains(key) ? object[key] : nothing;
}

Tags tags_in(const Json& properties) {
  return with_other_tags([&properties](const char* key) -> std::string {
    for (const Json* tags : {&properties, &member(properties, "tags")}) {
      if (const Json& value = member(*tags, key); !value.is_null())
        return value.is_string() ? value.get<std::string>() : value.dump();
    }
    return "";
  });
}

}  // namespace berm
