#include "formats/xml.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

#include <iconv.h>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/text/unicode.hpp"

namespace berm {
namespace {

constexpr int max_xml_depth = 64;

/// NaN unless all of the text is one number.
double number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (text.ends_with("INF.")) text.remove_suffix(1);
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  return error == std::errc() && stop == end ? value : NAN;
}

/// The code page that the declaration names, if it does. One that can be read as ASCII is not in
/// UTF-16, whatever it says.
std::string declared_code_page(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return {};
  const std::string_view declaration = bytes.substr(0, bytes.substr(0, 200).find("?>") + 1);
  const std::size_t opening = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (opening == std::string_view::npos) return {};
  const std::string_view rest = declaration.substr(opening + 1);
  const std::string encoding(rest.substr(0, rest.find_first_of("\"'")));
  return lowercase(encoding).starts_with("utf") ? "" : encoding;
}

Result<std::string> converted(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (std::bit_cast<std::intptr_t>(converter) == -1)
    return fail("its encoding {} is not a known one; save it as UTF-8", quote(encoding));
  std::string text(3 * bytes.size(), '\0');
  // iconv does not write to its input, though its signature allows that.
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  if (unread > 0) {
    return fail("is cut short, or is not {} at byte {}; save it as UTF-8", encoding,
                bytes.size() - unread);
  }
  text.resize(text.size() - room);
  return text;
}

struct DepthCheck final : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return depth() < max_xml_depth; }
};

}  // namespace

Result<Xml> Xml::parse(std::string_view bytes) {
  Result<std::string> text = plain_text(bytes);
  if (const std::string code_page = declared_code_page(bytes); text && !code_page.empty())
    text = converted(*text, code_page);
  BERM_TRY(text);
  Xml xml;
  xml.text_ = std::move(*text);
  xml.document_ = std::make_unique<pugi::xml_document>();
  const pugi::xml_parse_result parsed = xml.document_->load_buffer(
      xml.text_.data(), xml.text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    return fail("line {}: the XML is cut short or malformed ({})",
                std::ranges::count(std::string_view(xml.text_).substr(0, parsed.offset), '\n') + 1,
                parsed.description());
  }
  if (DepthCheck check; !xml.document_->traverse(check))
    return fail(ErrorCode::limit, "the XML is nested more than {} deep", max_xml_depth);
  return xml;
}

void Xml::refuse(pugi::xml_node node, std::string_view why) {
  if (!status_) return;
  const std::string_view before =
      std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(0, node.offset_debug()));
  status_ = fail("line {}: <{}> {}", std::ranges::count(before, '\n') + 1, local_name(node), why);
}

double Xml::number_or_infinity(pugi::xml_node node, const char* attribute) {
  const pugi::xml_attribute found = node.attribute(attribute);
  const double value = number_in(found.value());
  if (!std::isnan(value)) return value;
  refuse(node, found.empty() ? fmt::format("has no {}", attribute)
                             : fmt::format("has {} {}, which is not a number", attribute,
                                           quote(found.value())));
  return 0;
}

double Xml::number(pugi::xml_node node, const char* attribute, std::optional<double> otherwise) {
  if (otherwise && node.attribute(attribute).empty()) return *otherwise;
  const double value = number_or_infinity(node, attribute);
  if (std::isfinite(value)) return value;
  refuse(node, fmt::format("has an infinite {}", attribute));
  return 0;
}

std::vector<double> Xml::numbers(pugi::xml_node node, std::size_t least) {
  constexpr std::string_view gaps = " \t\n,";
  std::vector<double> values;
  for (std::string_view rest = node.child_value();
       rest.find_first_not_of(gaps) != std::string_view::npos;) {
    rest.remove_prefix(rest.find_first_not_of(gaps));
    const std::string_view word = rest.substr(0, rest.find_first_of(gaps));
    rest.remove_prefix(word.size());
    const double value = number_in(word);
    if (!std::isfinite(value))
      refuse(node, fmt::format("has {}, which is not a number", quote(word)));
    values.push_back(std::isfinite(value) ? value : 0);
  }
  if (values.size() < least)
    refuse(node, fmt::format("has {} numbers, and needs {}", values.size(), least));
  values.resize(std::max(values.size(), least));
  return values;
}

std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

std::vector<pugi::xml_node> elements_at(pugi::xml_node from,
                                        std::initializer_list<std::string_view> path) {
  std::vector<pugi::xml_node> nodes{from};
  for (const std::string_view name : path) {
    std::vector<pugi::xml_node> below;
    for (const pugi::xml_node node : nodes) {
      for (const pugi::xml_node child : node.children()) {
        if (local_name(child) == name) below.push_back(child);
      }
    }
    nodes = std::move(below);
  }
  return nodes;
}

}  // namespace berm
