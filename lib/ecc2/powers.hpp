// The family's methods, as prepared bases. Each points to its curve.
#pragma once

#include <array>

#include "core/serial.hpp"
#include "ecc2/affine.hpp"
#include "ecc2/interleaved.hpp"
#include "ecc2/ladder.hpp"
#include "ecc2/table.hpp"

namespace xtr::ecc2 {

inline constexpr Method kLadder = {"ladder", MethodKind::constant_time};
inline constexpr Method kTable = {"table", MethodKind::constant_time};
inline constexpr Method kAffine = {"affine", MethodKind::variable_time};
inline constexpr Method kNaf = {"naf", MethodKind::variable_time};
inline constexpr Method kInterleaved = {"interleaved", MethodKind::double_power};
inline constexpr Method kTwoLadders = {"two-ladders", MethodKind::double_power};
inline constexpr Method kTables = {"tables", MethodKind::double_power};
inline constexpr std::array kMethods = {kLadder,      kTable,      kAffine, kNaf,
                                        kInterleaved, kTwoLadders, kTables};

// A method that prepares nothing.
class OneByOne final : public SerialPowers {
 public:
  using Multiply = Point (*)(const Curve& curve, const Point& p, WordView k);

  OneByOne(const Method& method, Multiply multiply, const Curve& curve, const Point& base)
      : name_(method.name), multiply_(multiply), curve_(curve), base_(base) {}

  std::string_view method() const override { return name_; }

 private:
  Bytes power(WordView k) const override { return curve_.encode(multiply_(curve_, base_, k)); }

  std::string_view name_;
  Multiply multiply_;
  const Curve& curve_;
  Point base_;
};

class TablePowers final : public Powers {
 public:
  TablePowers(const Curve& curve, const Point& base, std::size_t count)
      : curve_(curve), table_(curve, base, count) {}

  std::string_view method() const override { return kTable.name; }

 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const override {
    return encode_all(curve_, table_.multiply(exponents));
  }

  const Curve& curve_;
  Table table_;
};

class InterleavedPowers final : public DoublePowers {
 public:
  InterleavedPowers(const Curve& curve, const Point& g, const Point& y)
      : curve_(curve), interleaved_(curve, g, y) {}

  std::string_view method() const override { return kInterleaved.name; }

 private:
  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const override {
    std::vector<Projective> sums;
    for (std::size_t i = 0; i < a.size(); ++i) {
      sums.push_back(interleaved_.multiply_var(a[i], b[i]));
    }
    return encode_all(curve_, sums);
  }

  const Curve& curve_;
  Interleaved interleaved_;
};

// Where a ladder runs across lanes, two of them beat one chain of doublings that does not.
class TwoLadders final : public SerialDoublePowers {
 public:
  TwoLadders(const Curve& curve, const Point& g, const Point& y) : curve_(curve), g_(g), y_(y) {}

  std::string_view method() const override { return kTwoLadders.name; }

 private:
  Bytes power_var(WordView a, WordView b) const override {
    return curve_.encode(add_var(curve_, ladder(curve_, g_, a), ladder(curve_, y_, b)));
  }

  const Curve& curve_;
  Point g_;
  Point y_;
};

class TwoTables final : public DoublePowers {
 public:
  TwoTables(const Curve& curve, const Point& g, const Point& y, std::size_t count)
      : curve_(curve), g_(curve, g, count), y_(curve, y, count) {}

  std::string_view method() const override { return kTables.name; }

 private:
  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const override {
    WipedVector<Projective> sums = g_.multiply(a);
    const WipedVector<Projective> others = y_.multiply(b);
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = add_var(curve_, sums[i], others[i]);
    return encode_all(curve_, sums);
  }

  const Curve& curve_;
  Table g_;
  Table y_;
};

}  // namespace xtr::ecc2
