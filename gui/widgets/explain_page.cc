#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QSpinBox>
#include <QStyledItemDelegate>

#include "state/case_study.h"
#include "state/wording.h"
#include "widgets/pages.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

namespace sparsel1::gui {
namespace {

// Offers the cell's Qt::UserRole as completions.
class LevelDelegate : public QStyledItemDelegate {
  using QStyledItemDelegate::QStyledItemDelegate;

  QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                        const QModelIndex& index) const override {
    auto* line = new QLineEdit(parent);
    auto* levels = new QCompleter(index.data(Qt::UserRole).toStringList(), line);
    levels->setCaseSensitivity(Qt::CaseInsensitive);
    levels->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    line->setCompleter(levels);
    return line;
  }
};

// Draws the cell's Qt::UserRole, from −1 to 1, as a bar from the middle.
class BarDelegate : public QStyledItemDelegate {
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const double share = index.data(Qt::UserRole).toDouble();
    const QRectF cell = option.rect.adjusted(8, 5, -8, -5);
    painter->fillRect(
        QRectF(cell.center().x(), cell.top(), share * cell.width() / 2, cell.height()).normalized(),
        SeriesColour(share > 0 ? 1 : 0));
  }
};

class ExplainPage : public QWidget {
 public:
  explicit ExplainPage(Project& project) : project_(project) {
    row_->setPrefix("row ");
    inputs_view_->setItemDelegateForColumn(1, new LevelDelegate(this));
    inputs_view_->setEditTriggers(QAbstractItemView::AllEditTriggers);
    inputs_view_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    inputs_view_->setFixedWidth(310);
    terms_view_->setItemDelegateForColumn(4, new BarDelegate(this));
    terms_view_->horizontalHeader()->setDefaultSectionSize(95);
    QBoxLayout* all =
        Row({Stack({Row({Caption("Start from"), row_, Button("Clear", [this] { Fill({}); })}),
                    inputs_view_}),
             Stack({headline_, problem_, equation_, terms_view_})});
    all->setStretch(1, 1);
    all->setSpacing(10);
    setLayout(all);
    connect(row_, &QSpinBox::valueChanged, this, [this] { TakeRow(); });
    connect(&project, &Project::ModelChanged, this, [this] { Prepare(); });
    connect(&project, &Project::DataChanged, this, [this] {
      record_.clear();
      Prepare();
    });
  }

 private:
  void showEvent(QShowEvent* /*event*/) override { Prepare(); }

  void Prepare() {
    const Run* run = project_.finished();
    if (run == nullptr || !isVisible()) {
      worker_.Abandon();
      return;
    }
    worker_.Supersede(
        [outcome = run->outcome, step = run->step](const std::stop_token& /*stop*/) {
          return std::make_shared<const CaseStudy>(outcome, step);
        },
        [this](std::shared_ptr<const CaseStudy> study) {
          study_ = std::move(study);
          record_.empty() ? TakeRow() : Fill(record_);
        },
        [this](const QString& message) { problem_->Show(message); });
  }

  void TakeRow() {
    const Data* loaded = project_.data();
    const int count = loaded != nullptr ? static_cast<int>(loaded->cases.size()) : 0;
    const QSignalBlocker quiet(row_);
    row_->setRange(1, std::max(count, 1));
    row_->setEnabled(count > 0);
    Fill(count > 0 ? loaded->cases[row_->value() - 1] : std::vector<NamedValue>());
  }

  void Fill(std::vector<NamedValue> record) {
    if (!study_) return;
    record_ = std::move(record);
    inputs_ = study_->Inputs(record_);
    const auto levels = [this](int row, int role) {
      return role == Qt::UserRole ? study_->Levels(inputs_[row].name) : QVariant();
    };
    inputs_model_->Reset(
        inputs_.size(),
        {{"Input", [this](int row) { return Text(inputs_[row].name); }},
         {"Value (click to edit)", [this](int row) { return Text(inputs_[row].value); }, false,
          "An empty cell is missing in a table, and otherwise zero.", levels,
          [this](int row, const QVariant& value) {
            Edit(row, value.toString().trimmed().toStdString());
          }}});
    Explain();
  }

  // The record keeps it for a model of another size.
  void Edit(int row, const std::string& value) {
    inputs_[row].value = value;
    std::erase_if(record_,
                  [&](const NamedValue& field) { return field.name == inputs_[row].name; });
    record_.push_back(inputs_[row]);
    Explain();
  }

  void Explain() {
    const auto account = std::make_shared<const CaseStudy::Account>(
        study_->Explain(inputs_, project_.threshold_percent() / 100.0));
    headline_->Show(account->has_failed ? "" : account->headline);
    problem_->Show(account->has_failed ? account->headline : "");
    equation_->Show(account->equation);
    const auto cell = [account](auto text) {
      return [account, text](int row) -> QString { return text(account->terms[row]); };
    };
    const auto bar = [account](int row, int role) {
      return role == Qt::UserRole
                 ? account->terms[row].product() / std::abs(account->terms[0].product())
                 : QVariant();
    };
    using Term = const Contribution&;
    terms_->Reset(account->terms.size(),
                  {{"Feature", cell([](Term term) { return Text(term.name); })},
                   {"Value", cell([](Term term) { return Number(term.value); }), true},
                   {"Weight", cell([](Term term) { return Number(term.weight); }), true},
                   {"Contribution", cell([](Term term) { return Number(term.product()); }), true,
                    "The value times the weight."},
                   {"", [](int) { return QString(); }, false, {}, bar}});
    terms_view_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
  }

  Project& project_;
  std::shared_ptr<const CaseStudy> study_;
  std::vector<NamedValue> record_;
  std::vector<NamedValue> inputs_;
  QSpinBox* row_ = Named("case", new QSpinBox);
  TableModel* inputs_model_ = new TableModel;
  QTableView* inputs_view_ = Named("inputs", TableOf(inputs_model_));
  Label* headline_ = Named("prediction", new Label({}, Label::Kind::kHeading));
  Label* problem_ = Named("case problem", new Label({}, Label::Kind::kError));
  Label* equation_ = new Label({}, Label::Kind::kHint);
  TableModel* terms_ = new TableModel;
  QTableView* terms_view_ = Named("contributions", TableOf(terms_));
  Worker worker_;
};

}  // namespace

QWidget* NewExplainPage(Project& project) { return new ExplainPage(project); }

}  // namespace sparsel1::gui
