#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pugixml.hpp>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

/// XML by its elements' local names, whatever their namespaces.

namespace berm {

/// A document, and the first fault that was found in reading it. Its getters give 0 after noting
/// one.
class Xml {
 public:
  static Result<Xml> parse(std::string_view bytes);

  pugi::xml_node root() const { return document_->document_element(); }

  /// Infinity, which a radius may be, is taken only here.
  double number_or_infinity(pugi::xml_node node, const char* attribute);
  double number(pugi::xml_node node, const char* attribute, std::optional<double> otherwise = {});
  /// An element's text; it must have at least `least`, and is filled up to that.
  std::vector<double> numbers(pugi::xml_node node, std::size_t least);

  void refuse(pugi::xml_node node, std::string_view why);
  const Result<void>& status() const { return status_; }
  /// The same, and it forgets the fault, so that one bad part of a file leaves the others readable.
  Result<void> take_status() { return std::exchange(status_, {}); }

 private:
  std::string text_;
  std::unique_ptr<pugi::xml_document> document_;
  Result<void> status_;
};

std::string_view local_name(pugi::xml_node node);
/// The first child of that name, or null.
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
/// The elements at a path of names below a node.
std::vector<pugi::xml_node> elements_at(pugi::xml_node from,
                                        std::initializer_list<std::string_view> path);

}  // namespace berm
