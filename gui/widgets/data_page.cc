#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollArea>
#include <QSpinBox>
#include <QSplitter>
#include <QTabWidget>

#include "state/wording.h"
#include "widgets/columns_table.h"
#include "widgets/option_form.h"
#include "widgets/pages.h"

namespace sparsel1::gui {
namespace {

// Columns' roles have a table of their own.
bool IsLayout(const OptionSpec& spec) {
  return spec.jobs == kReadJob && !QStringList{"target",  "weight",     "offset", "ignore",
                                               "numbers", "categories", "words",  "characters"}
                                       .contains(Text(spec.name));
}

QString SparseFacts(const Description& facts) {
  return "Each row of this file lists its label and the features that are not zero, so there are "
         "no columns to set up.\n\nValues that are not zero: " +
         Count(facts.num_nonzeros) + "\nSmallest value: " + Number(facts.min_value) +
         "\nLargest value: " + Number(facts.max_value) +
         "\nRows without features: " + Count(facts.num_empty_rows);
}

class DataPage : public QWidget {
 public:
  explicit DataPage(Project& project) : project_(project) {
    auto* sides = new QTabWidget;
    sides->addTab(Scrolling(BuildTargetForm()), "Target");
    sides->addTab(Scrolling(layout_), "File layout");
    sides->setFixedWidth(350);
    preview_view_->horizontalHeader()->setDefaultSectionSize(125);
    about_sparse_->setAlignment(Qt::AlignTop);
    auto* upper = new QWidget;
    upper->setLayout(Row({columns_, about_sparse_, sides}));
    upper->layout()->setContentsMargins({});
    auto* parts = Named("data split", new QSplitter(Qt::Vertical));
    parts->addWidget(upper);
    parts->addWidget(preview_view_);
    parts->setSizes({600, 300});
    parts->setChildrenCollapsible(false);
    QBoxLayout* all = Stack({summary_, error_, warnings_, parts});
    all->setStretch(3, 1);
    setLayout(all);
    connect(&project, &Project::DataChanged, this, [this] { Refresh(); });
    connect(&project, &Project::SettingsChanged, this, [this] { ShowClasses(); });
  }

 private:
  template <class Change>
  void Edit(Change change) {
    Source source = project_.source();
    change(source);
    project_.SetSource(source);
  }

  void ChooseFile(const QString& title, QString Source::* member) {
    const QString path = AskForFile(this, title, kDataFilter);
    if (!path.isEmpty()) Edit([&](Source& source) { source.*member = path; });
  }

  QWidget* BuildTargetForm() {
    auto* panel = new QWidget;
    form_ = new Form(panel);
    form_->Add("Predict", target_);
    form_->Add("Positive class", positive_);
    form_->Add({}, balance_);
    form_->Add("Hold out", holdout_);
    form_->Add("Or test on", test_file_);
    form_->Add({}, no_test_file_);
    form_->Add({}, test_error_);
    form_->Add({}, split_);
    form_->Add({}, labels_file_);
    holdout_->setRange(0, 90);
    holdout_->setSingleStep(5);
    holdout_->setSuffix("% of the rows");
    holdout_->setKeyboardTracking(false);
    holdout_->setToolTip(
        "These rows are not trained on, so they show how a model does on new data.");
    test_file_->setMinimumWidth(100);
    connect(holdout_, &QSpinBox::valueChanged, this, [this](int percent) {
      Edit([&](Source& source) { source.holdout = percent / 100.0; });
    });
    connect(target_, &QComboBox::activated, this, [this](int column) {
      Edit([&](Source& source) {
        source.SetRole(project_.data()->ColumnKey(column), ColumnType::kTarget);
      });
    });
    connect(positive_, &QComboBox::activated, this, [this] {
      Settings settings = project_.settings();
      SetText(settings.texts, "positive", positive_->currentText());
      project_.SetSettings(settings);
    });
    return panel;
  }

  void Refresh() {
    const Source& source = project_.source();
    const Data* loaded = project_.data();
    const bool is_read = project_.can_start();
    const QString name = QFileInfo(source.path).fileName();
    if (project_.is_loading()) {
      summary_->Show("Reading " + name + "…");
    } else if (is_read) {
      summary_->Show(name + ": " + Count(loaded->description.num_rows, "row") + ", " +
                     Count(loaded->description.num_features, "feature"));
    } else {
      summary_->Show(name);
    }
    const QSignalBlocker quiet(holdout_);
    holdout_->setValue(qRound(100 * source.holdout));
    holdout_->setEnabled(source.test_path.isEmpty());
    test_file_->setText(source.test_path.isEmpty()
                            ? "A test file…"
                            : QFileInfo(source.test_path).fileName().replace("&", "&&"));
    no_test_file_->setVisible(!source.test_path.isEmpty());
    if (project_.is_loading() && loaded != nullptr) return;
    ShowData(loaded != nullptr ? *loaded : Data());
    ShowClasses();
  }

  void ShowData(const Data& loaded) {
    error_->Show(loaded.error);
    warnings_->Show(loaded.warnings.mid(0, 3).join('\n') +
                    (loaded.warnings.size() > 3 ? "\n…" : ""));
    warnings_->setToolTip(Tip(loaded.warnings.mid(0, 30).join('\n')));
    test_error_->Show(loaded.test_error);
    split_->Show(!loaded.training
                     ? ""
                     : "Training on " + Count(loaded.training->num_rows(), "row") +
                           (loaded.test ? ", testing on " + Count(loaded.test->num_rows()) : "") +
                           '.');
    const bool is_table =
        loaded.training ? !loaded.columns().empty() : !loaded.preview.names.empty();
    labels_file_->setVisible(!project_.source().labels_path.isEmpty() ||
                             (!is_table && loaded.error.contains("label")));
    columns_->setVisible(is_table);
    if (is_table) {
      about_sparse_->Show("");
    } else {
      about_sparse_->Show(loaded.training ? SparseFacts(loaded.description) : " ");
    }
    form_->ShowRow(target_, is_table);
    QStringList names;
    for (std::size_t column = 0; is_table && column < loaded.preview.names.size(); ++column)
      names << ColumnName(loaded, column);
    target_->clear();
    target_->addItems(names);
    const auto target =
        std::ranges::find(loaded.columns(), ColumnType::kTarget, &TableColumn::type);
    target_->setCurrentIndex(target != loaded.columns().end()
                                 ? static_cast<int>(target - loaded.columns().begin())
                                 : -1);
    layout_->Show(project_.source().layout, loaded.found_layout, IsLayout);

    std::vector<TableModel::Column> columns;
    const auto table = std::make_shared<const RawTable>(loaded.preview);
    columns.reserve(table->names.size());
    for (std::size_t column = 0; column < table->names.size(); ++column)
      columns.push_back({ColumnName(loaded, column),
                         [table, column](int row) { return Text(table->cell(row, column)); }});
    preview_->Reset(table->num_rows(), std::move(columns));
    preview_view_->horizontalHeader()->setStretchLastSection(!is_table);
  }

  void ShowClasses() {
    const Data* loaded = project_.data();
    const bool has_classes =
        loaded != nullptr && loaded->training && HasClasses(loaded->likely_loss);
    const std::vector<LabelClass> classes =
        has_classes ? loaded->description.classes.value_or(std::vector<LabelClass>())
                    : std::vector<LabelClass>();
    QStringList shares;
    positive_->clear();
    for (const LabelClass& label : classes) {
      const auto count = static_cast<double>(label.num_rows);
      positive_->addItem(Text(label.name));
      shares << Text(label.name) + ": " + Count(label.num_rows, "row") + " (" +
                    Percent(count / static_cast<double>(loaded->description.num_rows)) + ')';
    }
    const Texts& texts = project_.settings().texts;
    positive_->setCurrentIndex(
        texts.contains("positive") ? positive_->findText(Text(texts.at("positive"))) : 1);
    form_->ShowRow(positive_, classes.size() == 2);
    if (has_classes && classes.empty())
      shares << "The target has more than " + Count(Description::kMaxListedClasses) + " classes.";
    if (!has_classes && project_.can_start())
      shares << "The target is a number, so this is a regression.";
    balance_->Show(shares.join('\n'));
  }

  Project& project_;
  Label* summary_ = new Label({}, Label::Kind::kHeading);
  Label* error_ = Named("data error", new Label({}, Label::Kind::kError));
  Label* warnings_ = new Label({}, Label::Kind::kNote);
  QWidget* columns_ = NewColumnsTable(project_);
  Label* about_sparse_ = new Label({}, Label::Kind::kHint);
  Form* form_ = nullptr;
  QComboBox* target_ = Named("target", Choices());
  QComboBox* positive_ = Named("positive class", Choices());
  Label* balance_ = Named("class balance", new Label);
  QSpinBox* holdout_ = Named("holdout", new QSpinBox);
  QPushButton* test_file_ =
      Button("A test file…", [this] { ChooseFile("Choose a test file", &Source::test_path); });
  QPushButton* no_test_file_ = Button(
      "Remove the test file", [this] { Edit([](Source& source) { source.test_path.clear(); }); });
  QPushButton* labels_file_ = Button("Choose a file of labels…", [this] {
    ChooseFile("Choose the labels", &Source::labels_path);
  });
  Label* test_error_ = new Label({}, Label::Kind::kError);
  Label* split_ = new Label({}, Label::Kind::kHint);
  OptionForm* layout_ = new OptionForm([this](std::string_view name, const QString& text) {
    Edit([&](Source& source) { SetText(source.layout, name, text); });
  });
  TableModel* preview_ = new TableModel;
  QTableView* preview_view_ = Named("preview", TableOf(preview_));
};

}  // namespace

QWidget* NewDataPage(Project& project) { return new DataPage(project); }

}  // namespace sparsel1::gui
