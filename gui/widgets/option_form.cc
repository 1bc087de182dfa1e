#include "widgets/option_form.h"

#include <QLineEdit>
#include <QScrollArea>

#include "state/wording.h"

namespace sparsel1::gui {
namespace {

std::vector<std::string_view> ChoicesOf(const OptionSpec& spec) {
  if (spec.type == OptionType::kSwitch) return {"true", "false"};
  return spec.type == OptionType::kChoice ? spec.choices : std::vector<std::string_view>();
}

std::string_view Lookup(const Texts& texts, const OptionSpec& spec, std::string_view otherwise) {
  const auto found = texts.find(std::string(spec.name));
  return found != texts.end() ? found->second : otherwise;
}

}  // namespace

OptionForm::OptionForm(OnEdit on_edit, bool edits_as_typed)
    : on_edit_(std::move(on_edit)),
      edits_as_typed_(edits_as_typed),
      form_(new Form(this)),
      fields_(OptionTable().size()) {}

OptionForm::Field OptionForm::Add(const OptionSpec& spec) {
  Field field{.problem = Named(Text(spec.name) + " problem", new Label({}, Label::Kind::kError))};
  if (ChoicesOf(spec).empty()) {
    auto* line = new QLineEdit;
    const auto send = [this, line, &spec] { on_edit_(spec.name, line->text()); };
    edits_as_typed_ ? connect(line, &QLineEdit::textEdited, this, send)
                    : connect(line, &QLineEdit::editingFinished, this, send);
    field.editor = line;
  } else {
    QComboBox* box = Choices();
    box->addItem("", "");
    for (const std::string_view choice : ChoicesOf(spec)) box->addItem(Title(choice), Text(choice));
    connect(box, &QComboBox::activated, this,
            [this, box, &spec] { on_edit_(spec.name, box->currentData().toString()); });
    field.editor = box;
  }
  field.editor->setToolTip(Tip(Text(spec.help)));
  const auto row = static_cast<int>(2 * (&spec - OptionTable().data()));
  form_->Put(row, Title(spec.name), Named(Text(spec.name), field.editor));
  form_->Put(row + 1, {}, field.problem);
  return field;
}

void OptionForm::Show(const Texts& texts, const Texts& defaults,
                      const std::function<bool(const OptionSpec&)>& is_shown) {
  for (const OptionSpec& spec : OptionTable()) {
    Field& field = fields_[&spec - OptionTable().data()];
    if (field.editor == nullptr && !is_shown(spec)) continue;
    if (field.editor == nullptr) field = Add(spec);
    const QString text = Text(Lookup(texts, spec, ""));
    const std::string_view usual = Lookup(defaults, spec, spec.default_text);
    if (auto* line = qobject_cast<QLineEdit*>(field.editor)) {
      if (!line->hasFocus()) line->setText(text);
      line->setPlaceholderText(usual.empty() ? "Default" : Text(usual));
    } else if (auto* box = qobject_cast<QComboBox*>(field.editor)) {
      box->setItemText(0, usual.empty() ? "Default" : Title(usual) + " (default)");
      box->setCurrentIndex(box->findData(text));
    }
    field.problem->Show(is_shown(spec) ? ProblemWith(texts, spec) : "");
    form_->ShowRow(field.editor, is_shown(spec));
  }
}

QWidget* Scrolling(QWidget* content) {
  auto* area = new QScrollArea;
  area->setWidget(content);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  return area;
}

}  // namespace sparsel1::gui
