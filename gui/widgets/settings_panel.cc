#include <QAction>
#include <QFormLayout>
#include <QToolButton>

#include "state/wording.h"
#include "widgets/option_form.h"
#include "widgets/pages.h"

namespace sparsel1::gui {
namespace {

// These are shown first, and the rest on request. The solver and the positive class have their own
// places.
bool IsBasic(const OptionSpec& spec) {
  static const QStringList names = {"c",     "lambda", "loss",   "max-features",
                                    "folds", "metric", "choose", "passes"};
  return names.contains(Text(spec.name));
}

QString Explanation(const Settings& settings) {
  static const std::map<std::string, QString> of_solver = {
      {"lbfgs-star", "Starts with every feature, and prunes them as it settles. "},
      {"truncated-gradient",
       "Learns a row at a time, and shrinks small weights to zero as it goes."},
      {"ftrl", "Learns a row at a time, at a pace of its own for each feature."},
      {"stabilized",
       "Learns from several orderings of the rows, and keeps the features that they agree on."}};
  static const std::map<unsigned, QString> of_job = {
      {kCrossValidationJob,
       "Tries models of every size, and picks the one that predicts unseen rows best."},
      {kPathJob, "Fits models of every size, for you to pick from."},
      {kFitJob, "Fits one model. A larger C keeps more features."}};
  return (of_solver.contains(settings.solver()) ? of_solver.at(settings.solver()) : "") +
         (settings.has_batch_solver() ? of_job.at(settings.job()) : "");
}

QPushButton* ButtonFor(QAction* action) {
  QPushButton* button = Button(action->text(), [action] { action->trigger(); });
  button->setMinimumHeight(34);
  button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
  button->setEnabled(action->isEnabled());
  QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
  return button;
}

class SettingsPanel : public QWidget {
 public:
  SettingsPanel(Project& project, QAction* fit, QAction* cancel) : project_(project) {
    for (const std::string_view solver : FindOption("solver").choices)
      solver_->addItem(Title(solver), Text(solver));
    for (const unsigned job : {kCrossValidationJob, kPathJob, kFitJob})
      job_->addItem(JobTitle(job), job);
    connect(solver_, &QComboBox::activated, this,
            [this] { Edit("solver", solver_->currentData().toString()); });
    connect(job_, &QComboBox::activated, this, [this] {
      project_.SetSettings({job_->currentData().toUInt(), project_.settings().texts});
    });
    auto* first = new QFormLayout;
    first->addRow("Solver", solver_);
    first->addRow("Task", job_);
    more_->setText("More settings");
    more_->setCheckable(true);
    more_->setAutoRaise(true);
    more_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(more_, &QToolButton::toggled, this, [this] { Refresh(); });
    auto* forms = new QWidget;
    forms->setLayout(Stack({basic_, Row({more_, nullptr, reset_}), others_, nullptr}));
    for (QWidget* part : std::initializer_list<QWidget*>{forms, basic_, others_})
      part->layout()->setContentsMargins(0, 0, 2, 0);
    QPushButton* start = ButtonFor(fit);
    start->setProperty("primary", true);
    QBoxLayout* buttons = Row({start, ButtonFor(cancel)});
    buttons->setStretch(0, 1);
    setLayout(Stack({new Label("Model", Label::Kind::kHeading), first, explanation_, buttons,
                     conflict_, Scrolling(forms)}));
    setMinimumWidth(290);
    connect(&project, &Project::SettingsChanged, this, [this] { Refresh(); });
    connect(&project, &Project::DataChanged, this, [this] { Refresh(); });
    Refresh();
  }

 private:
  void Edit(std::string_view name, const QString& text) {
    Settings settings = project_.settings();
    SetText(settings.texts, name, text);
    project_.SetSettings(settings);
  }

  void Reset() {
    Settings settings = project_.settings();
    std::erase_if(settings.texts, [](const auto& entry) {
      return entry.first != "solver" && entry.first != "positive";
    });
    setFocus();
    project_.SetSettings(settings);
  }

  void Refresh() {
    const Settings& settings = project_.settings();
    solver_->setCurrentIndex(solver_->findData(Text(settings.solver())));
    job_->setCurrentIndex(job_->findData(settings.job()));
    job_->setEnabled(settings.has_batch_solver());
    explanation_->Show(Explanation(settings));
    more_->setArrowType(more_->isChecked() ? Qt::DownArrow : Qt::RightArrow);
    const auto is_offered = [&](const OptionSpec& spec) {
      return settings.Applies(spec) && spec.name != "solver" && spec.name != "positive";
    };
    const Texts suggested = Settings::Suggestions(project_.data());
    basic_->Show(settings.texts, suggested,
                 [&](const OptionSpec& spec) { return is_offered(spec) && IsBasic(spec); });
    // A setting that is in force is never out of sight.
    others_->Show(settings.texts, suggested, [&](const OptionSpec& spec) {
      const bool is_in_use = settings.texts.contains(std::string(spec.name));
      return is_offered(spec) && !IsBasic(spec) && (more_->isChecked() || is_in_use);
    });
    const bool has_wrong_field = std::ranges::any_of(OptionTable(), [&](const OptionSpec& spec) {
      return is_offered(spec) && !ProblemWith(settings.texts, spec).isEmpty();
    });
    conflict_->Show(has_wrong_field ? "" : settings.Problem(project_.data()));
  }

  Project& project_;
  QComboBox* solver_ = Named("solver", Choices());
  QComboBox* job_ = Named("task", Choices());
  Label* explanation_ = new Label({}, Label::Kind::kHint);
  Label* conflict_ = Named("conflict", new Label({}, Label::Kind::kError));
  QToolButton* more_ = Named("More settings", new QToolButton);
  QPushButton* reset_ = Button("Reset", [this] { Reset(); });
  OptionForm* basic_ =
      new OptionForm([this](auto name, const QString& text) { Edit(name, text); }, true);
  OptionForm* others_ =
      new OptionForm([this](auto name, const QString& text) { Edit(name, text); }, true);
};

}  // namespace

QWidget* NewSettingsPanel(Project& project, QAction* fit, QAction* cancel) {
  return new SettingsPanel(project, fit, cancel);
}

}  // namespace sparsel1::gui
