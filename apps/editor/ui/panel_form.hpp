#pragma once

#include "editor/form.hpp"
#include "editor/ui/file_browser.hpp"

namespace berm::editor {

/// A Form in the Dear ImGui window that has been begun.
class PanelForm final : public Form {
 public:
  bool number(const std::string& label, double& value, const Range& range) override;
  bool toggle(const std::string& label, bool& value) override;
  bool choice(const std::string& label, std::string& value,
              std::span<const std::string> choices) override;
  bool button(const std::string& label) override;
  /// For this, keep the form from frame to frame.
  std::optional<std::filesystem::path> file(const std::string& label,
                                            const std::vector<std::string>& extensions) override;
  void text(const std::string& text) override;
  bool group(const std::string& label) override;
  /// In a panel of its own, at the bottom.
  bool long_section(const std::string& caption, std::span<const Station> stations,
                    Height& picked) override;

 private:
  FileBrowser browser_;
  /// The label of the button that last opened it.
  std::string asker_;
};

}  // namespace berm::editor
