#pragma once

#include "state/settings.h"
#include "widgets/parts.h"

namespace sparsel1::gui {

// A field for each of some options of the table, with what is wrong with it underneath.
class OptionForm : public QWidget {
 public:
  // Empty text stands for the default.
  using OnEdit = std::function<void(std::string_view name, const QString& text)>;

  explicit OptionForm(OnEdit on_edit, bool edits_as_typed = false);

  // `defaults` take the place of the table's.
  void Show(const Texts& texts, const Texts& defaults,
            const std::function<bool(const OptionSpec&)>& is_shown);

 private:
  struct Field {
    QWidget* editor = nullptr;
    Label* problem = nullptr;
  };

  Field Add(const OptionSpec& spec);

  OnEdit on_edit_;
  bool edits_as_typed_;
  Form* form_;
  std::vector<Field> fields_;  // In the table's order. They are made when first shown.
};

QWidget* Scrolling(QWidget* content);

}  // namespace sparsel1::gui
